# CPack runs this before it packs. It appends Debian's notice of each embedded library to each package's own.
file(GLOB copyrights ${CPACK_TEMPORARY_DIRECTORY}/*/usr/share/doc/*/copyright)
foreach(library IN LISTS CPACK_CABS_EMBEDDED_LIBRARIES)
  file(READ /usr/share/doc/${library}/copyright notice)
  foreach(copyright IN LISTS copyrights)
    file(APPEND ${copyright} "\n\n======== This package has code from ${library}. ========\n\n${notice}")
  endforeach()
endforeach()
