# FreeXL, which reads .xls workbooks, ships no CMake package. This defines FreeXL::FreeXL.
find_library(FreeXL_LIBRARY freexl)
find_path(FreeXL_INCLUDE_DIR freexl.h)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(FreeXL REQUIRED_VARS FreeXL_LIBRARY FreeXL_INCLUDE_DIR)

if(FreeXL_FOUND AND NOT TARGET FreeXL::FreeXL)
  add_library(FreeXL::FreeXL UNKNOWN IMPORTED)
  set_target_properties(FreeXL::FreeXL PROPERTIES
    IMPORTED_LOCATION ${FreeXL_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${FreeXL_INCLUDE_DIR})
endif()
