# Installs the library, its headers, and the files by which CMake and pkg-config find them.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
# Users link only the installed libraries: the compiled ones are inside ours.
set(pc_names fmt=fmt deflate=libdeflate spng=spng polyclipping=polyclipping archive=libarchive lzma=liblzma z=zlib)
list(JOIN installed_libraries "|" installed)
list(FILTER pc_names INCLUDE REGEX "^(${installed})=")
list(TRANSFORM pc_names REPLACE ".*=" "")
list(JOIN pc_names " " pc_requires)
if(bz2 IN_LIST installed_libraries)
  set(pc_bzip2 -lbz2) # which has no pkg-config file
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cleave)
configure_package_config_file(${PROJECT_SOURCE_DIR}/cmake/cleaveConfig.cmake.in cleaveConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(cleaveConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH includedir_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${PROJECT_SOURCE_DIR}/cmake/cleave.pc.in cleave.pc @ONLY)

install(TARGETS cleave_library ARCHIVE COMPONENT library)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/cleave TYPE INCLUDE COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cleaveConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/cleaveConfigVersion.cmake
  DESTINATION ${package_dir} COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cleave.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
