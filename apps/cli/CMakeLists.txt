find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)

# The flags and reports that the viewer has too.
set(shared ${sources})
list(FILTER shared INCLUDE REGEX "/(command_line|flag_values|heap|json_line|mistakes|report|terminal|(art|common|render|view)_options)\\.cpp$")
add_library(cleave_cli STATIC ${shared})
target_include_directories(cleave_cli INTERFACE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(cleave_cli PUBLIC cleave_internals PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

list(REMOVE_ITEM sources ${shared})
add_executable(cleave ${sources})
target_link_libraries(cleave PRIVATE cleave_cli nlohmann_json::nlohmann_json)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS CLEAVE_VERSION="${PROJECT_VERSION}")
