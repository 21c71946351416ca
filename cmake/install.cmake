# Installs the library. No installed file names the prefix, so the tree can be moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Headers suit any architecture. With the compiled readers, the package belongs beside them.
if(HOOKE_BUILD_READERS)
  set(config_directory ${CMAKE_INSTALL_LIBDIR}/cmake/hooke)
  set(architecture "")
else()
  set(config_directory ${CMAKE_INSTALL_DATADIR}/cmake/hooke)
  set(architecture ARCH_INDEPENDENT)
endif()
set(generated ${PROJECT_BINARY_DIR}/package)

install(DIRECTORY include/hooke TYPE INCLUDE COMPONENT hooke_library)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/hooke COMPONENT hooke_library)

install(TARGETS hooke EXPORT hooke-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hooke-targets NAMESPACE hooke:: DESTINATION ${config_directory} COMPONENT hooke_library)
configure_file(cmake/hooke-config.cmake.in ${generated}/hooke-config.cmake @ONLY)
write_basic_package_version_file(${generated}/hooke-config-version.cmake
  COMPATIBILITY SameMajorVersion ${architecture})
install(FILES ${generated}/hooke-config.cmake ${generated}/hooke-config-version.cmake
  cmake/hooke-compiled.cmake
  DESTINATION ${config_directory} COMPONENT hooke_library)

file(RELATIVE_PATH headers_from_pc_file
  ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/hooke.pc.in ${generated}/hooke.pc @ONLY)
install(FILES ${generated}/hooke.pc
  DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig COMPONENT hooke_library)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME hooke-${PROJECT_VERSION})
  if(HOOKE_BUILD_EXAMPLES)
    string(APPEND CPACK_PACKAGE_FILE_NAME -${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  endif()
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.cache/" "/node_modules/"
    "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
