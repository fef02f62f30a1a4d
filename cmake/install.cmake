# The install rules and the Debian packages: `program` is one, and `development` the other.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cabs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)

# Each part has an export of its own, so that a project needs only the libraries of the parts that it uses.
function(cabs_install_part part)
  foreach(target cabs_${part} ${ARGN})
    string(REGEX REPLACE "^cabs_" "" name ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT cabs_${part} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  endforeach()
  install(EXPORT cabs_${part} NAMESPACE cabs:: DESTINATION ${package_dir})
endfunction()

cabs_install_part(solver)
cabs_install_part(cli)
install(DIRECTORY solver DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cabs FILES_MATCHING PATTERN *.hpp)
write_basic_package_version_file(cabsConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cabsConfig.cmake cmake/FindCaDiCaL.cmake ${PROJECT_BINARY_DIR}/cabsConfigVersion.cmake
  DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libcabs-dev RENAME copyright)

# The Debian packages whose code gets into ours, statically or from headers. Boost asks for no notice in a binary.
set(CPACK_CABS_EMBEDDED_LIBRARIES libfmt-dev libspdlog-dev nlohmann-json3-dev)

if(CABS_PROBLEMS)
  list(APPEND CPACK_CABS_EMBEDDED_LIBRARIES libcadical-dev libnanoflann-dev)
  get_target_property(modules cabs_problems LINK_LIBRARIES)
  cabs_install_part(problems ${modules})
  install(DIRECTORY problems DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cabs FILES_MATCHING PATTERN *.hpp)
  install(TARGETS cabs COMPONENT program)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/notices.cmake)
set(CPACK_PACKAGE_CONTACT "The cabs project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Anytime optimisation by complete anytime beam search")
set(CPACK_COMPONENTS_ALL program development)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME cabs)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program, for MAX-SAT, tours and sequential ordering.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libcabs-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Headers, static libraries and the CMake package.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS "coinor-libclp-dev, libboost-iostreams-dev, \
libboost-program-options-dev, libcadical-dev, libfmt-dev, libspdlog-dev, pkg-config, zlib1g-dev")
include(CPack)
