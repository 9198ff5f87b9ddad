import dataclasses
import gc
import random
import unittest
import weakref

import cleave
from support import FREEDOOM, two_rooms

try:
    import numpy
except ImportError:
    numpy = None


def subsector_at(tree, x, y):
    child = tree.root
    while not child.is_subsector:
        node = tree.nodes[child.index]
        child = node.children[0 if (y - node.y) * node.dx < (x - node.x) * node.dy else 1]
    return tree.subsectors[child.index]


class PlainArrays(unittest.TestCase):
    def test_items_are_plain_values(self):
        level = two_rooms()
        self.assertEqual(level.vertices[-1], cleave.Point(384, 64))
        self.assertEqual(level.lines[:2], [cleave.Line(3, 4, 2, 3, 4), cleave.Line(4, 5, 0, None, 1)])
        self.assertEqual(level.sides[1], cleave.Side(1, middle="BRICK1"))
        self.assertEqual(list(level.things), [cleave.Thing(64, 128, type=1)])
        self.assertEqual(level.sectors.index(cleave.Sector(24, 128, "FLAT5", "FLAT1")), 1)
        self.assertRaises(IndexError, lambda: level.lines[9])
        self.assertEqual(list(two_rooms(things=[]).things), [])

    def test_the_tree_finds_each_points_sector(self):
        tree = cleave.build_nodes(two_rooms(), minisegs=True)
        places = random.Random(1)
        for _ in range(100):
            x, y = places.uniform(1, 383), places.uniform(65, 191)
            self.assertEqual(subsector_at(tree, x, y).sector, int(x > 256))
        self.assertEqual(set(tree.nodes[0].boxes), {cleave.Box(256, 0, 0, 256), cleave.Box(192, 64, 256, 384)})
        for number, seg in enumerate(tree.segs):
            self.assertTrue(seg.partner is None or tree.segs[seg.partner].partner == number)

    def test_a_real_map_is_the_same_through_its_arrays_and_through_lists(self):
        level = cleave.open(FREEDOOM).map("MAP01")
        lists = [list(array) for array in (level.vertices, level.lines, level.sides, level.sectors, level.things)]
        self.assertEqual(cleave.build_wad(cleave.Map(*lists)), cleave.build_wad(level.replace()))
        self.assertEqual(cleave.build_nodes(cleave.Map(*lists)), cleave.build_nodes(level))

    def test_arrays_of_two_maps_keep_their_textures(self):
        other = two_rooms(sides=[cleave.Side(0, "A", "B", "C")] * 4, sectors=[(0, 64, "D", "E")] * 2)
        mixed = two_rooms().replace(sectors=other.sectors)
        self.assertEqual((mixed.sides, mixed.sectors), (two_rooms().sides, other.sectors))

    def test_textures_can_be_renamed(self):
        level = two_rooms()
        renamed = level.replace(textures=[name.replace("FLAT5", "NUKAGE1") for name in level.textures])
        self.assertEqual([sector.floor_flat for sector in renamed.sectors], ["FLAT1", "NUKAGE1"])

    def test_a_file_is_freed_with_no_collector(self):
        self.addCleanup(gc.enable)
        gc.disable()
        self.assertIsNone(weakref.ref(cleave.open(FREEDOOM, file=[FREEDOOM])._handle)())

    def test_a_wrong_item_is_named(self):
        lines = list(two_rooms().lines)
        for kind, words, changes in [
            (cleave.InputError, "line 0 names vertex 8 of 8", dict(lines=[dataclasses.replace(lines[0], v1=8)])),
            (ValueError, "line 1: v2: 4294967297 is not from", dict(lines=[lines[0], (0, (1 << 32) + 1)])),
            (TypeError, "line 0: v1: 'float'", dict(lines=[(0.5, 1)])),
            (ValueError, "line 0: args", dict(lines=[cleave.Line(0, 1, args=range(6))])),
            (ValueError, "vertex 0: it must have 2", dict(vertices=[(0, 0, 0)])),
            (TypeError, "sector 0: .*flor", dict(sectors=[{"flor": 1}])),
            (cleave.OptionError, "quake", dict(game="quake")),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                two_rooms(**changes)

    def test_a_view_keeps_its_memory_and_no_more(self):
        segs = cleave.build_nodes(two_rooms()).segs
        view, before, owner = memoryview(segs), bytes(segs), weakref.ref(segs._owner)
        del segs
        gc.collect()
        self.assertIsNotNone(owner())
        self.assertEqual((view.tobytes(), view.itemsize), (before, 20))
        del view
        self.assertIsNone(owner())


@unittest.skipUnless(numpy, "it is not installed")
class NumpyArrays(unittest.TestCase):
    def test_each_is_taken_with_no_copy(self):
        level = two_rooms()
        tree, part, solid = cleave.build_nodes(level), cleave.build_mesh(level).parts[0], cleave.build_solid(level)
        picture = cleave.render(level, size=(16, 10))
        for array, columns, dtype in [
            (level.vertices, (2,), "float64"), (part.positions, (3,), "float32"), (part.uvs, (2,), "float32"),
            (part.colours, (4,), "float32"), (part.triangles, (3,), "uint32"), (solid.triangles, (3,), "uint32"),
            (picture.pixels, (16, 4), "uint8"),
        ]:
            taken = numpy.asarray(array)
            self.assertEqual((taken.shape, taken.dtype), ((len(array), *columns), dtype))
            self.assertTrue(numpy.shares_memory(taken, numpy.asarray(array)))
            self.assertTrue((taken == numpy.array(list(array))).all())
        for array in level.lines, level.sides, level.sectors, level.things, tree.segs, tree.subsectors, tree.nodes:
            taken = numpy.asarray(array)
            self.assertTrue(numpy.shares_memory(taken, numpy.asarray(array)))
            for field in dataclasses.fields(array[0]):
                self.assertIn(field.name, taken.dtype.names)
        self.assertTrue(numpy.shares_memory(numpy.asarray(picture), numpy.asarray(picture.pixels)))
        self.assertEqual(numpy.asarray(level.lines)["back"][1], cleave.NONE)
        self.assertEqual(numpy.asarray(two_rooms(things=[]).things).shape, (0,))

    def test_a_column_keeps_the_whole_alive(self):
        segs = cleave.build_nodes(two_rooms()).segs
        column, owner = numpy.asarray(segs)["line"], weakref.ref(segs._owner)
        del segs
        gc.collect()
        self.assertIsNotNone(owner())
        self.assertEqual(set(column), set(range(9)))

    def test_a_level_can_be_given_as_numpy_arrays(self):
        level = two_rooms()
        lines, vertices = numpy.asarray(level.lines), numpy.asarray(level.vertices)
        rows = numpy.stack([lines[name].astype("int32") for name in ("v1", "v2", "front", "back", "flags")], axis=1)
        for changes in [
            dict(lines=lines.copy(), sides=numpy.asarray(level.sides), sectors=numpy.asarray(level.sectors)),
            dict(lines=rows, vertices=vertices.astype("int16")),
            dict(lines=lines[["flags", "back", "front", "v2", "v1"]], vertices=numpy.asfortranarray(vertices)),
            dict(lines=numpy.repeat(lines, 2)[::2], vertices=vertices.astype(">f8")),
        ]:
            self.assertEqual(cleave.build_wad(level.replace(**changes)), cleave.build_wad(level))
        self.assertEqual(level.replace(vertices=vertices * 2).vertices[2], (512, 512))

    def test_options_may_be_numpy_values(self):
        picture = cleave.render(two_rooms(), size=numpy.array([16, 10]), fov=numpy.float32(60), stretch=numpy.True_)
        self.assertEqual(picture, cleave.render(two_rooms(), size="16x10", fov=60, stretch=True))
