# Installs those of the programs that have been built, and the example files that they read.
set(programs
  hooke-assembly
  hooke-chain
  hooke-joint
  hooke-measure
  hooke-mobile
  hooke-phone
  hooke-spherical
  hooke-spring
  hooke-validate
)
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  # Shared libraries from outside the system's directories must still be found after installation.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(TARGETS ${programs} RUNTIME COMPONENT hooke_programs OPTIONAL)

foreach(system assembly mobile phone spring)
  file(GLOB files examples/${system}/*.toml examples/${system}/*.csv)
  install(FILES ${files}
    DESTINATION ${CMAKE_INSTALL_DATADIR}/hooke/examples/${system} COMPONENT hooke_programs)
endforeach()
