# A ZIP for Windows. Of the libraries it has only the one for C: the static one serves only the compiler that built it.
set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME cleave-${PROJECT_VERSION}-windows)
install(TARGETS cleave_c RUNTIME COMPONENT zip EXCLUDE_FROM_ALL ARCHIVE COMPONENT zip EXCLUDE_FROM_ALL)
install(FILES ../include/cleave/cleave.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/cleave COMPONENT zip EXCLUDE_FROM_ALL)
foreach(component Unspecified licences zip)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} cleave ${component} /)
endforeach()
