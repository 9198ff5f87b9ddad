# The public interface is compiled apart, so that no other part of the library can include its headers.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cleave_api OBJECT ${sources})
target_include_directories(cleave_api PRIVATE .. ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(cleave_api PRIVATE CLEAVE_VERSION="${PROJECT_VERSION}")
target_link_libraries(cleave_api PRIVATE fmt::fmt)
target_sources(cleave_library PRIVATE $<TARGET_OBJECTS:cleave_api>)

# What add_subdirectory gives, like find_package: the public headers, and none of the internal ones.
add_library(cleave_public INTERFACE)
add_library(cleave::cleave ALIAS cleave_public)
target_include_directories(cleave_public INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_compile_features(cleave_public INTERFACE cxx_std_20)
target_link_libraries(cleave_public INTERFACE $<LINK_ONLY:cleave_library>)

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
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
