# cleave.wasm and its loader: the C ABI, and the few calls that only the page needs.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(cleave_web_calls OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(cleave_web_calls PRIVATE ${PROJECT_SOURCE_DIR}/bindings)
target_link_libraries(cleave_web_calls PUBLIC cleave_internals cleave_lib_json)
optimise_at(O1 cleave_web_calls)
# Elsewhere that target is only for the linter.
if(NOT EMSCRIPTEN)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/c/*.cpp)
add_executable(cleave-wasm ${sources})
set_target_properties(cleave-wasm PROPERTIES OUTPUT_NAME cleave)
target_link_libraries(cleave-wasm PRIVATE cleave_web_calls)
optimise_at(O1 cleave-wasm)

set(exported malloc free cleave_schema cleave_open cleave_open_map cleave_call cleave_run cleave_get_json cleave_get_file
  cleave_get_nodes cleave_free web_call)
list(TRANSFORM exported PREPEND _)
list(JOIN exported , exported)
# Above -O1 the link runs Binaryen, which takes minutes.
target_link_options(cleave-wasm PRIVATE -O1 LINKER:--strip-all,--compress-relocations --no-entry -sEXPORTED_FUNCTIONS=${exported}
  -sEXPORTED_RUNTIME_METHODS=FS,GL,HEAPU8,UTF8ToString,addFunction,stringToNewUTF8
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sINCOMING_MODULE_JS_API=instantiateWasm -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sALLOW_TABLE_GROWTH -sSTACK_SIZE=8MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS)

# The page gives the licences of all that it holds.
set(notices ${PROJECT_BINARY_DIR}/licences.txt)
file(WRITE ${notices} "")
set_property(GLOBAL APPEND PROPERTY cleave_sources cleave emscripten musl libcxx)
set_property(GLOBAL PROPERTY cleave_licence_cleave ${PROJECT_SOURCE_DIR}/LICENSE)
file(GLOB runtime_licence ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
set_property(GLOBAL PROPERTY cleave_licence_emscripten ${runtime_licence})
set_property(GLOBAL PROPERTY cleave_licence_musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
set_property(GLOBAL PROPERTY cleave_licence_libcxx ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
get_property(names GLOBAL PROPERTY cleave_sources)
list(REMOVE_ITEM names cli11)
foreach(name IN LISTS names)
  get_property(parts GLOBAL PROPERTY cleave_licence_${name})
  foreach(part IN LISTS parts)
    file(READ ${part} words)
    file(APPEND ${notices} "==== ${name} ====\n\n${words}\n\n")
  endforeach()
endforeach()
