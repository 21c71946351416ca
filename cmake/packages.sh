# shellcheck shell=bash
# Finds what a machine lacks and installs it. Source this from the repository's root.
# A requirement is named by its command or by its CMake package.

# The Debian package that provides a requirement.
debian_package() {
  case $1 in
    compiler) echo g++ ;;
    builder) echo ninja-build ;;
    clang++-19) echo clang-19 ;;
    clang-sanitizers) echo libclang-rt-19-dev ;;
    libc++) echo libc++-19-dev ;;
    aarch64-linux-gnu-g++) echo g++-aarch64-linux-gnu ;;
    qemu-aarch64) echo qemu-user ;;
    x86_64-w64-mingw32-g++-posix) echo g++-mingw-w64-x86-64-posix ;;
    /usr/lib/wine/wine64) echo wine64 ;;
    Eigen3) echo libeigen3-dev ;;
    CLI11) echo libcli11-dev ;;
    tomlplusplus) echo libtomlplusplus-dev ;;
    nlohmann_json) echo nlohmann-json3-dev ;;
    LibArchive) echo libarchive-dev ;;
    pugixml) echo libpugixml-dev ;;
    Catch2) echo catch2 ;;
    MuJoCo) echo libmujoco-dev ;;
    benchmark) echo libbenchmark-dev ;;
    Boost) echo libboost-dev ;;
    MPI) echo libopenmpi-dev ;;
    mpiexec) echo openmpi-bin ;;
    *) echo "$1" ;;
  esac
}

# Lists requirements in words, one to a line.
describe() {
  local name words
  for name in "$@"; do
    case $name in
      compiler) words="a C++20 compiler" ;;
      builder) words="Ninja or Make" ;;
      cmake) words="CMake 3.21 or newer" ;;
      Eigen3) words="Eigen 3.4 or newer" ;;
      CLI11) words="CLI11 2 or newer" ;;
      tomlplusplus) words="toml++ 3 or newer" ;;
      nlohmann_json) words="nlohmann JSON" ;;
      Catch2) words="Catch2 2.13 or newer, with its Catch2WithMain library" ;;
      benchmark) words="Google Benchmark" ;;
      Boost) words="the Boost headers" ;;
      MPI) words="an MPI library" ;;
      mpiexec) words="an MPI launcher" ;;
      *) words=$name ;;
    esac
    echo "  $words (Debian package $(debian_package "$name"))"
  done
}

have() { command -v "$1" >/dev/null 2>&1; }

have_recent_cmake() {
  have cmake && [[ $(cmake --version) =~ ([0-9]+)\.([0-9]+) ]] &&
    ((BASH_REMATCH[1] > 3 || (BASH_REMATCH[1] == 3 && BASH_REMATCH[2] >= 21)))
}

# Prints those of the given tools that are missing.
missing_tools() {
  local name compiler=${CXX:-c++}
  for name in "$@"; do
    case $name in
      compiler) have "${compiler%% *}" || have g++ || have clang++ ;;
      builder) have ninja || have make ;;
      cmake) have_recent_cmake ;;
      clang-sanitizers)
        have clang++-19 &&
          clang++-19 -fsanitize=address -x c++ - -o /dev/null <<<'int main() {}' 2>/dev/null
        ;;
      libc++) clang++-19 -stdlib=libc++ -x c++ - -o /dev/null <<<'int main() {}' 2>/dev/null ;;
      *) have "$name" ;;
    esac || echo "$name"
  done
}

# Prints those of the given libraries that CMake cannot find under any prefix.
missing_libraries() {
  local scratch status=0
  scratch=$(mktemp -d) || return
  if cmake -S cmake/probe -B "$scratch" -DWANTED="$(IFS=';' && echo "$*")" >"$scratch/log" 2>&1; then
    cat "$scratch/missing.txt"
  else
    cat "$scratch/log" >&2
    echo "CMake cannot use this machine's C++ compiler; its output is above." >&2
    status=1
  fi
  rm -rf "$scratch"
  return $status
}

# Installs the given requirements with apt-get, or says why it cannot.
install_packages() {
  local name packages=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  for name in "$@"; do packages+=("$(debian_package "$name")"); done
  if ! have apt-get; then
    echo "Cannot install packages: this machine has no apt-get." >&2
    return 1
  fi
  if [[ $(id -u) != 0 ]]; then
    if ! have sudo; then
      echo "Cannot install packages: that takes root or sudo." >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing with apt-get:"
  describe "$@"
  # One unreachable source fails the update, though the others may have all that is needed.
  "${apt[@]}" update || true
  "${apt[@]}" install -y --no-install-recommends "${packages[@]}"
}

# provide FINDER NAME...: installs what FINDER reports missing. Fails, naming them, if any remain.
# shellcheck disable=SC2086  # $missing is a list of words
provide() {
  local missing
  missing=$("$@") || return
  [[ -n $missing ]] || return 0
  if install_packages $missing; then
    hash -r
    missing=$("$@") || return
    [[ -n $missing ]] || return 0
  fi
  echo "Missing:" >&2
  describe $missing >&2
  return 1
}

require_tools() { provide missing_tools "$@" || exit 1; }

# Makes sure of a C++ toolchain and the given libraries, or exits.
require_libraries() {
  if ! provide missing_tools compiler cmake builder; then
    echo "These are needed too, and cannot be looked for until then:" >&2
    describe "$@" >&2
    exit 1
  fi
  # CMake reads this only for a new build directory, so an existing one keeps its generator.
  if have ninja; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  if ! provide missing_libraries "$@"; then
    echo "If a library is installed in an unusual place, add that to CMAKE_PREFIX_PATH." >&2
    exit 1
  fi
}

core_count() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# from_conda_forge DIRECTORY PACKAGE...: for the few tools that Debian lacks or has too old.
from_conda_forge() {
  if ! have micromamba; then
    echo "Cannot install ${*:2}: that takes micromamba (https://mamba.readthedocs.io)." >&2
    echo "Install it, put it on the PATH, and run this again." >&2
    exit 1
  fi
  echo "Installing ${*:2} from conda-forge into $1"
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}
