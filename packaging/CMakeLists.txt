# Installing the programs with their manual, and making a package of them.
include(GNUInstallDirs)

install(TARGETS cleave cleave-zdbsp)
if(TARGET cleave-view)
  install(TARGETS cleave-view)
endif()
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC)
# The manual, and all that it links to.
install(DIRECTORY ../docs ../editors ../examples TYPE DOC PATTERN remake EXCLUDE)
install(FILES ../fuzz/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/fuzz)
include(licences.cmake)
include(wheel.cmake)

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
  file(GLOB scripts CONFIGURE_DEPENDS *.py)
  string(TIMESTAMP date "%Y-%m-%d" UTC)
  add_custom_command(
    OUTPUT share/man/man1/cleave.1
    COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generate.py $<TARGET_FILE:cleave>
            $<TARGET_FILE:cleave-zdbsp> share --version ${PROJECT_VERSION} --date ${date}
    DEPENDS cleave cleave-zdbsp ${scripts}
    COMMENT "Writing the man pages and completions"
    VERBATIM)
  add_custom_target(cleave-manual ALL DEPENDS share/man/man1/cleave.1)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/share/ TYPE DATA PATTERN man EXCLUDE)
  install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/share/man/ TYPE MAN)
else()
  message(STATUS "No man pages or completions will be made: that takes Python 3.9, and a build for this POSIX system")
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
  include(zip.cmake)
else()
  include(debian.cmake)
endif()
include(CPack)
