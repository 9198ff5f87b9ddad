# A Debian package of all that is installed.
set(CPACK_PACKAGE_CONTACT "The cleave contributors <nobody@cleave.invalid>" CACHE STRING "The package's maintainer")
set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/debian_layout.cmake)
set(CPACK_CLEAVE_TRIPLET ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "node builder and model maker for Doom-engine levels")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"cleave compiles Doom-engine levels and tile maps into BSP nodes, textured 3D
models, pictures and laser-cut models, and explains their errors.

This package holds the programs, and the C and C++ libraries with headers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS freedoom)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# What dpkg-shlibdeps cannot see: all that a user of the static library links, and OpenGL, which SDL loads.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "libarchive-dev, libbz2-dev, libdeflate-dev, libfmt-dev, liblzma-dev, libpolyclipping-dev, libspng-dev, zlib1g-dev")
if(TARGET cleave-view)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgl1")
endif()
