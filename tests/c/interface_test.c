/* All that cleave.h promises, with the wrong arguments that it says are checked. */
#include <cleave/cleave.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static int failures;
static cleave_error* error;

static void expect(int holds, const char* what, int line) {
    if (holds) return;
    fprintf(stderr, "line %d: %s (%s)\n", line, what, error ? error->text : "no error");
    ++failures;
}

#define EXPECT(condition) expect((condition) != 0, #condition, __LINE__)

static void expect_refusal(const void* made, int kind, const char* words, int line) {
    expect(made == NULL && error != NULL && error->kind == kind && strstr(error->text, words) != NULL, words, line);
    expect(cleave_free(error) == 0, "the error is freed", line);
    error = NULL;
}

#define BAD_ARGUMENT(call, words) expect_refusal(call, CLEAVE_BAD_ARGUMENT, words, __LINE__)
#define BAD_INPUT(call, words) expect_refusal(call, CLEAVE_BAD_INPUT, words, __LINE__)

static const cleave_vertex corners[] = {{0, 0}, {0, 256}, {256, 256}, {256, 0}};
static const cleave_line walls[] = {
    {0, 1, 0, CLEAVE_NONE, 1}, {1, 2, 0, CLEAVE_NONE, 1}, {2, 3, 0, CLEAVE_NONE, 1}, {3, 0, 0, CLEAVE_NONE, 1}};
static const cleave_side side = {.middle = 1};
static const cleave_sector sector = {.ceiling = 128, .floor_flat = 2, .ceiling_flat = 2, .light = 160};
static const cleave_thing player = {.x = 64, .y = 32, .degrees = 90, .type = 1, .flags = 7};
static const char* const textures[] = {NULL, "startan3", "FLAT1"};
static const cleave_map_data room = {"MAP07", corners, 4,       walls, 4,        &side, 1,
                                     &sector, 1,       &player, 1,     textures, 3,     CLEAVE_DOOM2};

static cleave_result* call(const char* function, const void* subject, const char* options) {
    return cleave_call(function, subject, NULL, options, NULL, &error);
}

/* Programs that were compiled against an earlier header depend on these. */
static void structs_keep_their_sizes(void) {
    const size_t word = sizeof(void*);
    EXPECT(sizeof(cleave_vertex) == 16 && sizeof(cleave_line) == 48 && sizeof(cleave_side) == 24);
    EXPECT(sizeof(cleave_sector) == 40 && sizeof(cleave_thing) == 64);
    EXPECT(sizeof(cleave_seg) == 20 && sizeof(cleave_subsector) == 12 && sizeof(cleave_node) == 56);
    EXPECT(sizeof(cleave_bytes) == 3 * word && sizeof(cleave_error) == 9 * word);
    EXPECT(sizeof(cleave_control) == 3 * word);
    EXPECT(word != 8 || (sizeof(cleave_map_data) == 120 && sizeof(cleave_mesh_part) == 88));
}

static void arrays_come_back_as_they_went_in(const cleave_map* map) {
    cleave_result* result = call("map_data", map, NULL);
    const cleave_map_data* data = cleave_get_map_data(result);
    EXPECT(strcmp(data->name, "MAP07") == 0 && data->game == CLEAVE_DOOM2 && !data->udmf);
    EXPECT(data->vertex_count == 4 && data->vertices[2].x == 256 && data->vertices[3].y == 0);
    EXPECT(data->line_count == 4 && memcmp(data->lines, walls, sizeof walls) == 0);
    EXPECT(data->thing_count == 1 && data->things[0].x == 64 && data->things[0].degrees == 90);
    EXPECT(strcmp(data->textures[data->sides[0].middle], "STARTAN3") == 0 && data->sides[0].upper == 0);
    EXPECT(strcmp(data->textures[data->sectors[0].floor_flat], "FLAT1") == 0);
    cleave_free(result);
}

static void a_result_has_only_its_own_views(const cleave_map* map) {
    cleave_result* nodes = call("build_nodes", map, "{}");
    const cleave_nodes* tree = cleave_get_nodes(nodes);
    EXPECT(tree->seg_count == 4 && tree->subsector_count == 1 && tree->root == CLEAVE_SUBSECTOR);
    EXPECT(!cleave_get_mesh(nodes) && !cleave_get_image(nodes) && !cleave_get_map_data(nodes));
    EXPECT(!cleave_get_json(nodes) && !cleave_get_file(nodes, 0));
    cleave_free(nodes);

    cleave_result* mesh = call("build_mesh", map, "{\"no-ceilings\": true, \"tricks\": false, \"skill\": 4}");
    size_t triangles = 0;
    for (size_t part = 0; part < cleave_get_mesh(mesh)->part_count; ++part)
        triangles += cleave_get_mesh(mesh)->parts[part].triangle_count;
    EXPECT(triangles == 10 && !cleave_get_nodes(mesh));
    cleave_free(mesh);

    cleave_result* solid = call("build_solid", map, NULL);
    EXPECT(cleave_get_mesh(solid)->part_count == 1 && cleave_get_mesh(solid)->parts[0].uvs == NULL);
    cleave_free(solid);

    cleave_result* picture = call("render", map, "{\"size\": [32, 20], \"at\": [64, 32.5, 90], \"eye\": null}");
    EXPECT(cleave_get_image(picture)->width == 32 && cleave_get_image(picture)->height == 20);
    cleave_result* png = cleave_to_png(cleave_get_image(picture), &error);
    EXPECT(memcmp(cleave_get_file(png, 0)->data, "\x89PNG", 4) == 0 && !cleave_get_file(png, 1));
    cleave_free(picture);
    cleave_free(png);
}

static void null_is_refused(const cleave_map* map, const cleave_file* file) {
    const char* const no_input = NULL;
    const char* const input = "a.wad";
    const cleave_bytes nameless = {NULL, "PWAD", 4};
    const cleave_bytes dataless = {"a.wad", NULL, 4};
    const cleave_image no_pixels = {NULL, 1, 1};
    BAD_ARGUMENT(cleave_open(NULL, NULL, 0, NULL, NULL, &error), "`path` is NULL");
    BAD_ARGUMENT(cleave_open("a.wad", NULL, 1, NULL, NULL, &error), "`in_memory` is NULL");
    BAD_ARGUMENT(cleave_open("a.wad", &nameless, 1, NULL, NULL, &error), "in_memory[0].name");
    BAD_ARGUMENT(cleave_open("a.wad", &dataless, 1, NULL, NULL, &error), "in_memory[0].data");
    BAD_ARGUMENT(cleave_open_map(NULL, "MAP07", NULL, &error), "`file` is NULL");
    BAD_ARGUMENT(cleave_open_map(file, NULL, NULL, &error), "`name` is NULL");
    BAD_ARGUMENT(cleave_make_map(NULL, &error), "`data` is NULL");
    BAD_ARGUMENT(call(NULL, map, NULL), "`function` is NULL");
    BAD_ARGUMENT(call("check", NULL, NULL), "`subject` is NULL");
    BAD_ARGUMENT(cleave_run(NULL, &input, 1, NULL, 0, NULL, NULL, &error), "`command` is NULL");
    BAD_ARGUMENT(cleave_run("info", NULL, 1, NULL, 0, NULL, NULL, &error), "`inputs` is NULL");
    BAD_ARGUMENT(cleave_run("info", &no_input, 1, NULL, 0, NULL, NULL, &error), "`inputs[0]` is NULL");
    BAD_INPUT(cleave_run("info", NULL, 0, NULL, 0, NULL, NULL, &error), "no input");
    BAD_ARGUMENT(cleave_to_png(NULL, &error), "`image` is NULL");
    BAD_ARGUMENT(cleave_to_png(&no_pixels, &error), "`image->rgba` is NULL");
    EXPECT(cleave_make_map(NULL, NULL) == NULL);
    EXPECT(cleave_free(NULL) == 0);
}

static void is_no_handle(const void* handle, const cleave_map* map) {
    EXPECT(!cleave_map_name(handle, 0) && !cleave_get_json(handle) && !cleave_get_file(handle, 0));
    EXPECT(!cleave_get_map_data(handle) && !cleave_get_nodes(handle) && !cleave_get_mesh(handle));
    EXPECT(!cleave_get_image(handle));
    if (handle == NULL) return;
    BAD_ARGUMENT(cleave_open_map(handle, "MAP07", NULL, &error), "`file` has been freed");
    BAD_ARGUMENT(call("describe", handle, NULL), "`subject` has been freed");
    BAD_ARGUMENT(cleave_call("describe", map, handle, NULL, NULL, &error), "`art` has been freed");
    EXPECT(cleave_free(handle) == CLEAVE_BAD_ARGUMENT);
}

static void wrong_handles_are_refused(const cleave_map* map, const cleave_file* file) {
    cleave_map* stale = cleave_make_map(&room, &error);
    cleave_result* old = call("describe", stale, NULL);
    EXPECT(cleave_free(stale) == 0 && cleave_free(old) == 0);
    cleave_map* later = cleave_make_map(&room, &error);
    is_no_handle(stale, map);
    is_no_handle(old, map);
    is_no_handle(&room, map);
    is_no_handle(NULL, map);
    cleave_free(later);

    BAD_ARGUMENT(cleave_open_map((const void*)map, "MAP07", NULL, &error), "`file` must be a file");
    BAD_ARGUMENT(call("build_nodes", file, NULL), "`subject` must be a map");
    BAD_ARGUMENT(call("check_file", map, NULL), "`subject` must be a file");
    BAD_ARGUMENT(cleave_call("check", map, (const void*)map, NULL, NULL, &error), "`art` must be a file");
    EXPECT(!cleave_get_json((const void*)map) && !cleave_map_name((const void*)map, 0));
}

static void wrong_names_and_options_are_refused(const cleave_map* map, const cleave_file* file) {
    static char nested[100000];
    const char* const input = "a.wad";
    const cleave_control too_many = {.threads = 5000};
    memset(nested, '[', sizeof nested - 1);
    BAD_ARGUMENT(call("build_node", map, NULL), "Did you mean build_nodes?");
    BAD_ARGUMENT(cleave_run("node", &input, 1, NULL, 0, NULL, NULL, &error), "Did you mean nodes?");
    BAD_ARGUMENT(call("render", map, ""), "is not JSON");
    BAD_ARGUMENT(call("render", map, "{\"fov\": 1e999}"), "is not JSON");
    BAD_ARGUMENT(call("render", map, "{\"\xFF\": 1}"), "is not JSON");
    BAD_ARGUMENT(call("render", map, "[]"), "must be a JSON object");
    BAD_ARGUMENT(call("render", map, nested), "nested too deeply");
    BAD_INPUT(call("render", map, "{\"strech\": true}"), "Did you mean stretch?");
    BAD_INPUT(call("render", map, "{\"fov\": 200}"), "200 is not from 1 to 179");
    BAD_INPUT(call("render", map, "{\"fov\": true}"), "cannot take true");
    BAD_INPUT(call("render", map, "{\"fov\": [1]}"), "cannot take a list");
    BAD_INPUT(call("render", map, "{\"at\": [[1], 2, 3]}"), "cannot take a list");
    BAD_INPUT(call("render", map, "{\"stretch\": {}}"), "cannot take {}");
    BAD_INPUT(call("plot", map, "{\"format\": \"gif\"}"), "is not svg or png");
    BAD_INPUT(call("export_model", map, NULL), "must be given");
    BAD_INPUT(cleave_run("nodes", &input, 1, NULL, 0, "{\"output\": \"a\\u0000b\"}", NULL, &error), "NUL");
    BAD_INPUT(cleave_run("nodes", &input, 1, NULL, 0, "{\"output\": [\"a\", \"b\"]}", NULL, &error), "a list");
    BAD_INPUT(cleave_call("build_nodes", map, NULL, NULL, &too_many, &error), "threads");
    BAD_INPUT(cleave_open_map(file, "MAP08", NULL, &error), "MAP08");
}

static void wrong_arrays_are_refused(void) {
    const cleave_line astray = {.v2 = 4, .back = CLEAVE_NONE};
    const cleave_line flagged = {.v2 = 1, .flags = 0x10000};
    const cleave_vertex nowhere[] = {{0, 0}, {0, 1}, {NAN, 1}, {1, 0}};
    const char* const unnamed[] = {"", NULL, "FLAT1"};
    cleave_map_data data = room;
    data.sides = NULL;
    BAD_ARGUMENT(cleave_make_map(&data, &error), "`sides` is NULL");
    data = room, data.textures = NULL;
    BAD_ARGUMENT(cleave_make_map(&data, &error), "`textures` is NULL");
    data.textures = unnamed;
    BAD_ARGUMENT(cleave_make_map(&data, &error), "`textures[1]` is NULL");
    data = room, data.texture_count = 2;
    BAD_INPUT(cleave_make_map(&data, &error), "MAP07: sector 0 names texture 2 of 2");
    data = room, data.lines = &astray, data.line_count = 1;
    BAD_INPUT(cleave_make_map(&data, &error), "MAP07: line 0 names vertex 4 of 4");
    data.lines = &flagged;
    BAD_INPUT(cleave_make_map(&data, &error), "more than 16 bits");
    data = room, data.vertices = nowhere;
    BAD_INPUT(cleave_make_map(&data, &error), "vertex 2");
    data = room, data.game = 99;
    BAD_INPUT(cleave_make_map(&data, &error), "no such game");
}

static int stop_at_once(double fraction, void* calls) {
    *(int*)calls += fraction == 0 ? 1 : 100;
    return 1;
}

static int stop_too_late(double fraction, void* unused) {
    (void)unused;
    return fraction == 1;
}

static void progress_can_cancel(const cleave_map* map) {
    int calls = 0;
    cleave_control control = {1, stop_at_once, &calls};
    expect_refusal(cleave_call("build_nodes", map, NULL, NULL, &control, &error), CLEAVE_CANCELLED, "cancel", __LINE__);
    EXPECT(calls == 1);
    control.progress = stop_too_late;
    cleave_result* result = cleave_call("build_nodes", map, NULL, NULL, &control, &error);
    EXPECT(result != NULL && error == NULL);
    cleave_free(result);
}

static void a_command_reports_a_failure_and_goes_on(const cleave_bytes* wad) {
    const cleave_bytes files[] = {{"junk.wad", "junk", 4}, *wad};
    const char* const inputs[] = {files[0].name, files[1].name};
    cleave_result* result = cleave_run("nodes", inputs, 2, files, 2, "{\"to-memory\": true}", NULL, &error);
    EXPECT(strstr(cleave_get_json(result), "\"status\":\"failed\"") != NULL);
    EXPECT(cleave_get_file(result, 0)->size == wad->size && !cleave_get_file(result, 1));
    cleave_free(result);
}

int main(void) {
    cleave_map* given = cleave_make_map(&room, &error);
    cleave_result* built = call("build_wad", given, NULL);
    const cleave_bytes* wad = cleave_get_file(built, 0);
    cleave_file* file = cleave_open(wad->name, wad, 1, "{\"no-iwad-search\": true}", NULL, &error);
    cleave_map* map = cleave_open_map(file, "map07", NULL, &error);
    EXPECT(strcmp(cleave_map_name(file, 0), "MAP07") == 0 && !cleave_map_name(file, 1));
    EXPECT(strchr(cleave_version(), '.') && strstr(cleave_schema(), "\"name\":\"minisegs\""));

    structs_keep_their_sizes();
    arrays_come_back_as_they_went_in(given);
    null_is_refused(map, file);
    wrong_handles_are_refused(map, file);
    wrong_names_and_options_are_refused(map, file);
    wrong_arrays_are_refused();
    progress_can_cancel(map);
    a_command_reports_a_failure_and_goes_on(wad);

    /* A map outlives its file, and the bytes that it was opened from. */
    EXPECT(cleave_free(file) == 0 && cleave_free(built) == 0 && cleave_free(given) == 0);
    arrays_come_back_as_they_went_in(map);
    a_result_has_only_its_own_views(map);
    EXPECT(cleave_free(map) == 0);
    return failures > 0;
}
