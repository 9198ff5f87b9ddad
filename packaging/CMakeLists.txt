# Installing the programs with their manual, and making a Debian package of all that is installed.
include(GNUInstallDirs)

install(TARGETS cleave cleave-zdbsp)
if(TARGET cleave-view)
  install(TARGETS cleave-view)
endif()
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md ../LICENSE TYPE DOC)
# The manual, and all that it links to.
install(DIRECTORY ../docs ../editors ../examples TYPE DOC PATTERN remake EXCLUDE)
install(FILES ../fuzz/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/fuzz)

find_package(Python3 3.9 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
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
  message(STATUS "No man pages or completions will be made: that takes Python 3.9, and programs that run here")
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
set(CPACK_PACKAGE_CONTACT "The cleave contributors <nobody@cleave.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
set(CPACK_CLEAVE_TRIPLET ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "node builder and model maker for Doom-engine levels")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"cleave compiles Doom-engine levels and tile maps into BSP nodes, textured 3D
models, pictures and laser-cut models, and explains their errors.

This package holds the programs, and the C++ library with its headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS freedoom)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What dpkg-shlibdeps cannot see: all that a user of the static library links, and OpenGL, which SDL loads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libarchive-dev, libbz2-dev, libdeflate-dev, libfmt-dev, liblzma-dev, libpolyclipping-dev, libspng-dev, zlib1g-dev")
if(TARGET cleave-view)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgl1")
endif()
include(CPack)
