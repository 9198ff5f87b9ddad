# The shared library of cleave.h. Its SOVERSION is that of the ABI, which only grows.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cleave_c SHARED ${sources})
add_library(cleave::c ALIAS cleave_c)
set_target_properties(cleave_c PROPERTIES VERSION 1.${PROJECT_VERSION_MINOR} SOVERSION 1 EXPORT_NAME c)
target_include_directories(cleave_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
link_for_quick_start(cleave_c)
target_link_libraries(cleave_c PRIVATE cleave::cleave cleave_lib_fmt cleave_lib_json)
optimise_at(O1 cleave_c)

# A host may have other versions of the libraries inside it, so it exports only its own functions.
if(WIN32)
  set_target_properties(cleave_c PROPERTIES PREFIX "")
elseif(APPLE)
  target_link_options(cleave_c PRIVATE LINKER:-exported_symbol,_cleave_*)
else()
  target_link_options(cleave_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

include(GNUInstallDirs)
file(RELATIVE_PATH includedir_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cleave_c.pc.in cleave_c.pc @ONLY)
install(TARGETS cleave_c EXPORT cleave_c COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT cleave_c NAMESPACE cleave:: FILE cleave_cConfig.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/cleave_c
  COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cleave_c.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)
