/* cleave for C99, and for any language that can call C. docs/programmers/c.md is its manual.
 *
 * The ABI is stable: no function or struct here will change. Later versions add functions, options and JSON fields.
 * Text and paths are UTF-8 on every system. Any call may run on any thread, beside any other.
 *
 * Checked: every handle, for being NULL, freed or of another type; every name and option; and every pointer, for being
 * NULL where it is needed. Not checked: that a pointer which is not NULL leads to as much as its count says. */
#ifndef CLEAVE_H
#define CLEAVE_H

#include <stddef.h>
#include <stdint.h>

#ifndef CLEAVE_API
#define CLEAVE_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Handles to things that never change. Each keeps alive what it needs, so free them in any order. A handle is a number
 * and no address, so one that was freed is never taken for another. */
typedef struct cleave_file cleave_file;
typedef struct cleave_map cleave_map;
typedef struct cleave_result cleave_result;

enum {
    CLEAVE_BAD_INPUT = 1, /* a file, a map or an option that is wrong, or past a limit */
    CLEAVE_CANCELLED,
    CLEAVE_SYSTEM,      /* memory or threads ran out */
    CLEAVE_BAD_ARGUMENT /* a mistake in the calling program */
};

/* A call that fails returns NULL. If its last argument is not NULL, it sets that to one of these, for you to free, and
 * on success to NULL. No text is NULL; what does not apply is empty. */
typedef struct cleave_error {
    int32_t kind;
    const char* text; /* all of the rest, as one line that is fit for a terminal */
    const char* code; /* such as "no-such-map"; docs/library.md lists them */
    const char *file, *map, *lump, *item;
    const char* message;
    const char* option; /* the one at fault, or that would help */
} cleave_error;

/* It never changes a result. NULL stands for all zeros. */
typedef struct cleave_control {
    /* 0 is one for each core. They end before the call returns, and with 1 none is started. */
    uint32_t threads;
    /* Called on your own thread: with 0, then up to 50 times a second, and on success with 1. Until then, return other
     * than 0 to cancel the call. A function that only reads what is known, such as "describe", does not call it. */
    int (*progress)(double fraction, void* user);
    void* user;
} cleave_control;

/* A file or a lump in memory. */
typedef struct cleave_bytes {
    const char* name;
    const void* data;
    size_t size;
} cleave_bytes;

/* ---- Arrays. An index counts from 0. No item has padding. ---- */

#define CLEAVE_NONE 0xFFFFFFFFU      /* an index that names nothing */
#define CLEAVE_SUBSECTOR 0x80000000U /* set in a node's child if the rest is the index of a subsector */

/* In map units, east and north, from -32768 to 32767. Those that come back are exact in 16.16 fixed point. */
typedef struct cleave_vertex {
    double x, y;
} cleave_vertex;

typedef struct cleave_line {
    uint32_t v1, v2;
    uint32_t front, back; /* sides, or CLEAVE_NONE; the front is on the right */
    uint32_t flags;       /* the 16 bits of LINEDEFS */
    int32_t special, tag;
    int32_t args[5]; /* Hexen style only */
} cleave_line;

typedef struct cleave_side {
    uint32_t sector;               /* or CLEAVE_NONE */
    uint32_t upper, lower, middle; /* in `textures`; 0 is none */
    int32_t offset_x, offset_y;
} cleave_side;

typedef struct cleave_sector {
    double floor, ceiling;
    uint32_t floor_flat, ceiling_flat; /* in `textures`; 0 is none */
    int32_t light, special, tag;
    int32_t unused;
} cleave_sector;

typedef struct cleave_thing {
    double x, y;
    int32_t degrees, type;
    uint32_t flags; /* the 16 bits of THINGS: 7 is every skill; in Hexen style 0x7E7 is every game */
    /* Hexen style only: */
    int32_t id;
    double height;
    int32_t special, args[5];
} cleave_thing;

enum { CLEAVE_DOOM, CLEAVE_DOOM2, CLEAVE_HERETIC, CLEAVE_HEXEN, CLEAVE_STRIFE };

/* Nodes need only the vertices, the lines, each side's sector and as many sectors; and the things, if there are
 * polyobjects. What only UDMF can say, such as slopes, is not here. */
typedef struct cleave_map_data {
    const char* name; /* NULL is "MAP01" */
    const cleave_vertex* vertices;
    size_t vertex_count;
    const cleave_line* lines;
    size_t line_count;
    const cleave_side* sides;
    size_t side_count;
    const cleave_sector* sectors;
    size_t sector_count;
    const cleave_thing* things;
    size_t thing_count;
    const char* const* textures; /* the names of textures and flats; the first stands for none, and is not read */
    size_t texture_count;
    uint32_t game;
    uint32_t hexen_style; /* not 0 if specials and flags are numbered as in Hexen's format */
    uint32_t udmf;        /* not 0 if its lumps are text, which holds fractions and any number of lines */
} cleave_map_data;

/* A piece of one side of a line, with its sector on its right. */
typedef struct cleave_seg {
    uint32_t v1, v2;  /* in the vertices of cleave_nodes */
    uint32_t line;    /* CLEAVE_NONE for a miniseg */
    uint32_t partner; /* with minisegs, the same edge seen from its other side; or CLEAVE_NONE */
    uint32_t is_back; /* of its line: 0 or 1 */
} cleave_seg;

typedef struct cleave_subsector {
    uint32_t first_seg, seg_count;
    uint32_t sector; /* or CLEAVE_NONE */
} cleave_subsector;

/* A point p is on the right if (p.y - y) * dx < (p.x - x) * dy. */
typedef struct cleave_node {
    double x, y, dx, dy;  /* dx and dy may exceed 32767 */
    int16_t boxes[2][4];  /* of each child: top, bottom, left, right */
    uint32_t children[2]; /* right, then left */
} cleave_node;

typedef struct cleave_nodes {
    const cleave_vertex* vertices; /* the map's own, then the points where lines were split */
    size_t vertex_count;
    const cleave_seg* segs;
    size_t seg_count;
    const cleave_subsector* subsectors;
    size_t subsector_count;
    const cleave_node* nodes; /* children before their parents; none if the map is one convex cell */
    size_t node_count;
    uint32_t root; /* as a child */
} cleave_nodes;

typedef struct cleave_image {
    const uint8_t* rgba; /* four bytes of sRGB to a pixel, row by row from the top */
    uint32_t width, height;
} cleave_image;

enum { CLEAVE_OPAQUE, CLEAVE_MASKED, CLEAVE_BLENDED };

/* The triangles of one material. */
typedef struct cleave_mesh_part {
    const char* material;
    const float* positions; /* three to a vertex: east, up, south; of a solid, east, north, up */
    const float* uvs;       /* two, from the texture's top left corner; NULL for a solid */
    const float* colours;   /* four: the sector's light, as linear RGBA that multiplies the texture; NULL for a solid */
    size_t vertex_count;
    const uint32_t* triangles; /* three indices each, anticlockwise from the front */
    size_t triangle_count;
    cleave_image texture; /* 0 by 0 if the colours stand alone */
    uint32_t alpha;
    float opacity; /* counts only if it is blended */
    uint32_t is_double_sided;
} cleave_mesh_part;

typedef struct cleave_mesh {
    const cleave_mesh_part* parts;
    size_t part_count;
} cleave_mesh;

/* ---- Calls. `options` is a JSON object whose keys are the command line's flags without their dashes, or NULL. All
 * that you pass is copied. ---- */

/* Such as "1.2.3". */
CLEAVE_API const char* cleave_version(void);

/* JSON that lists every function and command, with each option's type, range, default and help. Never free it. NULL
 * only if memory ran out. */
CLEAVE_API const char* cleave_schema(void);

/* A WAD, a PK3, a folder, or any file of a tile set. Every path, those in the options too, is looked for in
 * `in_memory` before the disk. */
CLEAVE_API cleave_file* cleave_open(const char* path, const cleave_bytes* in_memory, size_t in_memory_count,
                                    const char* options, const cleave_control* control, cleave_error** error);

/* In load order; NULL past the last, or for a wrong handle. It lasts until the file is freed. */
CLEAVE_API const char* cleave_map_name(const cleave_file* file, size_t index);

/* The name is in any letter case. */
CLEAVE_API cleave_map* cleave_open_map(const cleave_file* file, const char* name, const cleave_control* control,
                                       cleave_error** error);

/* Fails at an index that names nothing, or a number out of range. Faulty geometry is accepted. */
CLEAVE_API cleave_map* cleave_make_map(const cleave_map_data* data, cleave_error** error);

/* Calls a function, such as "build_nodes". It writes no file. `subject` is the handle that it works on: for most, a
 * map. Textures and definitions come from `art`, with its IWAD; if that is NULL, from the subject's own file. */
CLEAVE_API cleave_result* cleave_call(const char* function, const void* subject, const cleave_file* art,
                                      const char* options, const cleave_control* control, cleave_error** error);

/* Runs a command, such as "nodes", as the command line does. The result's JSON is the report. If an input or a map
 * fails, the others go on, and the report's "status" is "failed": the call itself has not. */
CLEAVE_API cleave_result* cleave_run(const char* command, const char* const* inputs, size_t input_count,
                                     const cleave_bytes* in_memory, size_t in_memory_count, const char* options,
                                     const cleave_control* control, cleave_error** error);

/* The result holds the image as a PNG file. */
CLEAVE_API cleave_result* cleave_to_png(const cleave_image* image, cleave_error** error);

/* What a result holds. Each lasts until the result is freed, and is NULL if it holds none, or for a wrong handle. */
CLEAVE_API const char* cleave_get_json(const cleave_result* result);
CLEAVE_API const cleave_bytes* cleave_get_file(const cleave_result* result, size_t index); /* or lump */
CLEAVE_API const cleave_map_data* cleave_get_map_data(const cleave_result* result);
CLEAVE_API const cleave_nodes* cleave_get_nodes(const cleave_result* result);
CLEAVE_API const cleave_mesh* cleave_get_mesh(const cleave_result* result);
CLEAVE_API const cleave_image* cleave_get_image(const cleave_result* result);

/* Frees a file, a map, a result or an error, and returns 0, as it does for NULL. For anything else it does nothing, and
 * returns CLEAVE_BAD_ARGUMENT. An error has an address, which a later one may have too: do not free it twice. */
CLEAVE_API int cleave_free(const void* handle);

#ifdef __cplusplus
}
#endif

#endif
