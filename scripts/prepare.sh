# shellcheck shell=bash
# Sourced by the other scripts: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$root/build

build_packages=(
  g++ cmake ninja-build libboost-iostreams-dev libboost-program-options-dev libcadical-dev libfmt-dev
  libnanoflann-dev libspdlog-dev nlohmann-json3-dev coinor-libclp-dev pkg-config zlib1g-dev
)
test_packages=(dpkg-dev file libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev python3-pytest)
test_packages+=(git pybind11-dev python3-dev python3-numpy python3-pip python3-venv python3-wheel-whl)
test_packages+=(python3-distributed python3-jinja2 python3-matplotlib python3-scipy python3-tqdm toulbar2)

# Installs those of the named Debian packages that are missing. Elsewhere, CMake names what it lacks.
install_packages() {
  command -v dpkg-query >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Configures the build directory with the given CMake options. One that exists keeps its generator.
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build_dir" --log-level=WARNING "$@"
}

configure_everything() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  configure -DCABS_TESTS=ON -DCABS_BENCHMARKS=ON
}

build() {
  cmake --build "$build_dir" --parallel "$(nproc)" "$@"
}

run_tests() {
  ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}

# Makes build-address/ or build-thread/ the directory to build in. Clang also has libFuzzer.
configure_sanitizer() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev llvm-19
  local -A sanitizers=([address]="address,undefined" [thread]=thread)
  build_dir=$root/build-$1
  configure -DCMAKE_CXX_COMPILER=clang++-19 -DCABS_SANITIZE="${sanitizers[$1]}" -DCMAKE_BUILD_TYPE=None \
    -DCABS_TESTS=ON -DCABS_PYTHON=OFF
  export TSAN_OPTIONS="halt_on_error=1 atexit_sleep_ms=0" UBSAN_OPTIONS=print_stacktrace=1
}
