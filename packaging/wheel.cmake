# The compiled part of the Python wheel, which bindings/python/backend.py packs.
set(programs cleave cleave-zdbsp)
if(TARGET cleave-view)
  list(APPEND programs cleave-view)
endif()
add_custom_target(cleave-wheel-files)
add_dependencies(cleave-wheel-files cleave_c ${programs})
install(TARGETS ${programs} DESTINATION scripts COMPONENT wheel EXCLUDE_FROM_ALL)
install(TARGETS cleave_c
  LIBRARY DESTINATION library COMPONENT wheel EXCLUDE_FROM_ALL NAMELINK_SKIP
  RUNTIME DESTINATION library COMPONENT wheel EXCLUDE_FROM_ALL
  ARCHIVE DESTINATION unused COMPONENT wheel EXCLUDE_FROM_ALL)

if(TARGET cleave_library_copies)
  set(needs_only_libc true)
else()
  set(needs_only_libc false)
endif()
file(CONFIGURE OUTPUT wheel.json @ONLY CONTENT
  [[{"system": "@CMAKE_SYSTEM_NAME@", "processor": "@CMAKE_SYSTEM_PROCESSOR@", "needs_only_libc": @needs_only_libc@}]])
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/wheel.json DESTINATION . COMPONENT wheel EXCLUDE_FROM_ALL)
