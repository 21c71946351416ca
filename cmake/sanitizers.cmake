# The address and undefined-behaviour sanitizers, on everything that this project builds.
set(hooke_pointer_checks null,alignment,pointer-overflow,object-size)

add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
  -fno-sanitize-address-use-after-scope -fno-sanitize=vptr)
add_link_options(-fsanitize=address,undefined -fno-sanitize=vptr)

# With handlers of their own, the checks on pointers pin every temporary in memory, and slow the
# kernels twentyfold. Clang can make them trap instead, and the address sanitizer reports the trap.
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
  add_compile_options(-fsanitize-trap=${hooke_pointer_checks}
    -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/sanitizers_ignore.txt)
else()
  add_compile_options(-fno-sanitize=${hooke_pointer_checks})
endif()

# Instrumented, these parts of Eigen 5 add a minute to the compiling of each file.
add_compile_definitions(EIGEN_USE_AVX512_GEMM_KERNELS=0 EIGEN_USE_AVX512_TRSM_KERNELS=0)
