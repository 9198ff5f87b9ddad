import dataclasses
import json
import os
import pickle
import shutil
import sys
import unittest
import zlib
from pathlib import Path

import cleave
from support import FREEDOOM, TILES, InNewFolder, command_line, files_in, two_rooms


def pixels_of(png, height):
    """cleave writes one IDAT, and filters no row."""
    def chunk(name):
        start = png.index(name)
        return png[start + 4:][:int.from_bytes(png[start - 4:start], "big")]

    rows = bytearray(zlib.decompress(chunk(b"IDAT")))
    del rows[::len(rows) // height]
    is_indexed = chunk(b"IHDR")[9] == 3
    return b"".join(chunk(b"PLTE")[3 * index:][:3] + b"\xff" for index in rows) if is_indexed else bytes(rows)


class Functions(InNewFolder):
    @classmethod
    def setUpClass(cls):
        cls.wad = cleave.open(FREEDOOM)
        cls.map = cls.wad.map("map01")

    def written_by(self, command, name, *flags):
        command_line(command, FREEDOOM, "--map", "MAP01", "-o", name, *flags)
        return Path(name).read_bytes() if os.path.isfile(name) else files_in(name)

    def test_each_makes_the_command_lines_bytes(self):
        self.assertEqual(cleave.build_glb(self.map, doors="open"), self.written_by("mesh", "a.glb", "--doors", "open"))
        self.assertEqual(cleave.export_solid(self.map, format="3mf"), self.written_by("mesh", "a.3mf"))
        self.assertEqual(cleave.plot(self.map, show="bsp").data, self.written_by("map", "a.svg", "--show", "bsp"))
        self.assertLessEqual(cleave.cut(self.map, pins=2).items(), self.written_by("laser", "a", "--pins", 2).items())
        command_line("nodes", FREEDOOM, "-o", "all.wad")
        self.assertEqual(cleave.build_wad(self.wad).data, Path("all.wad").read_bytes())

    def test_a_picture_has_the_command_lines_pixels(self):
        picture = cleave.render(self.map, size=(64, 40), open=[cleave.OpenSector(0, ceiling=90)])
        self.assertNotEqual(picture, cleave.render(self.map, size=(64, 40)))
        for png in picture.to_png(), self.written_by("render", "a.png", "--size", "64x40", "--open", "0::90"):
            self.assertEqual(pixels_of(png, 40), bytes(picture.pixels))

    def test_findings_are_those_of_the_command_line(self):
        findings = cleave.check(self.wad.map("MAP18"), target="vanilla", pedantic=True)
        lines = command_line("check", FREEDOOM, "--map", "MAP18", "--target", "vanilla", "--pedantic", "--json",
                             status=(0, 1))
        printed = [one for one in map(json.loads, lines.splitlines()) if one["map"] == "MAP18"]
        self.assertTrue(printed)
        self.assertEqual([(one.kind, one.code, one.message) for one in findings],
                         [(one["kind"], one["code"], one["message"]) for one in printed])

    def test_a_finding_leads_to_its_view_and_its_repair(self):
        level = two_rooms(sides=[cleave.Side(0, middle="STARTAN3"), 1, cleave.Side(0, lower="STEP1"), 1])
        finding = next(one for one in cleave.check(level, art=self.wad) if one.view)
        picture = cleave.render(level, at=finding.view, open=finding.open, size=(32, 20), unclaimed="FF00FF",
                                art=self.wad)
        self.assertIn((255, 0, 255, 255), [pixel for row in picture.pixels for pixel in row])
        repaired = cleave.repair(level, art=self.wad)
        self.assertIn(finding.code, [repair.code for repair in repaired.repairs])
        self.assertEqual(repaired.lumps[0], cleave.Lump("MAP01", b""))

    def test_a_split_is_that_of_the_trees_node(self):
        tree = cleave.build_nodes(self.map, minisegs=True)
        root = tree.nodes[tree.root.index]
        split = cleave.explain_split(self.map, tree.root.index, minisegs=True)
        [chosen] = [one for one in split.candidates if one.is_chosen]
        self.assertEqual((chosen.x, chosen.y, chosen.dx, chosen.dy), (root.x, root.y, root.dx, root.dy))
        self.assertEqual((chosen.right, chosen.left, chosen.cuts), (len(split.right), len(split.left), len(split.cuts)))
        self.assertIsInstance(split.right[0], tuple)
        for node in (-1, len(tree.nodes), 1 << 32):
            self.assertRaises(cleave.OptionError, cleave.explain_split, self.map, node, minisegs=True)

    def test_values_are_dataclasses_that_pickle(self):
        summary = cleave.describe(two_rooms())
        self.assertEqual((summary.lines, summary.bounds, summary.game), (9, cleave.Area(0, 0, 384, 256), "doom2"))
        route = cleave.find_route(self.map, skill=4)
        self.assertEqual((route.verdict, route.steps[0].kind, route.steps[-1].kind), ("finishable", "start", "exit"))
        self.assertEqual(cleave.plot(self.map, show="route", skill=4).route, route)
        self.assertTrue(cleave.plot(two_rooms(), show="visplanes").worst[0].count)
        self.assertEqual(cleave.describe(self.map).nodes[0].format, "vanilla")
        for value in summary, route, cleave.convert(self.map, to="hexen"), cleave.build_nodes(two_rooms()):
            self.assertTrue(dataclasses.is_dataclass(value))
            self.assertEqual(pickle.loads(pickle.dumps(value)), value)

    def test_a_picture_survives_a_pickle(self):
        picture = cleave.render(self.map, size=(16, 10))
        self.assertEqual(pickle.loads(pickle.dumps(picture)).to_png(), picture.to_png())

    def test_lumps_and_files_have_their_names(self):
        self.assertIn("ZNODES", [lump.name for lump in cleave.convert(two_rooms()).lumps])
        self.assertEqual(cleave.build_lumps(two_rooms(name="e1m2")).lumps[0].name, "E1M2")
        self.assertEqual(list(cleave.export_model(two_rooms(), "hall.obj"))[-1], "hall.obj")
        self.assertEqual([one.code for one in cleave.check_file(self.wad) if one.kind == "error"], [])

    def test_a_tile_set_opens_from_memory(self):
        files = {f"set/{name}": data for name, data in files_in(TILES).items()}
        tiles = cleave.open("set/MAPHEAD.N3D", in_memory=files)
        self.assertEqual(tiles.map_names, cleave.open(TILES / "MAPHEAD.N3D").map_names)
        self.assertEqual(cleave.trace(tiles, "MAP01", compat=True),
                         {"map00.bin": (TILES.parent / "maptrace-reference/map00.bin").read_bytes()})

    def test_art_may_come_from_a_file_with_no_maps(self):
        art = cleave.open(b"PWAD" + bytes(4) + b"\x0c" + bytes(3), art_only=True, iwad=FREEDOOM)
        self.assertEqual(art.map_names, [])
        level = two_rooms(sectors=[(0, 128, "ABSENT", "FLAT1")] * 2)
        textures = {part.material: part.texture for part in cleave.build_mesh(level, art=art).parts}
        self.assertEqual(textures["STARTAN3"].width, 128)
        self.assertEqual(art.missing_art, ["ABSENT"])

    def test_a_notebook_can_show_pictures_and_plans(self):
        picture = cleave.render(self.map, size=(16, 10))
        svg, png = cleave.plot(self.map), cleave.plot(self.map, format="png")
        self.assertTrue(picture._repr_png_().startswith(b"\x89PNG") and png._repr_png_().startswith(b"\x89PNG"))
        self.assertIn("<svg", svg._repr_svg_())
        self.assertEqual((svg._repr_png_(), png._repr_svg_()), (None, None))
        self.assertLess(len(repr(picture) + repr(svg)), 200)
        svg.save("a.svg")
        self.assertEqual(Path("a.svg").read_bytes(), svg.data)
        self.assertRaises(ValueError, svg.save, "a.png")

    def test_a_map_outlives_its_file(self):
        with cleave.open(FREEDOOM, map=["MAP02", "MAP05-MAP06"]) as wad:
            self.assertEqual([level.name for level in wad], ["MAP02", "MAP05", "MAP06"])
            self.assertTrue("map05" in wad and "MAP01" not in wad)
            level = wad.map("MAP02")
        self.assertRaisesRegex(ValueError, "closed", wad.map, "MAP02")
        self.assertEqual(cleave.build_glb(level), cleave.build_glb(self.wad.map("MAP02")))

    def test_a_file_finds_its_art_after_the_current_folder_changes(self):
        Path("rooms.wad").write_bytes(cleave.build_wad(two_rooms()).data)
        shutil.copy(FREEDOOM, "game.wad")
        wad = cleave.open("rooms.wad", iwad="game.wad")
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        self.assertEqual(cleave.build_glb(wad.map("MAP01")), cleave.build_glb(two_rooms(), art=self.wad))

    def test_each_mistake_has_its_exception(self):
        Path("junk.wad").write_bytes(b"PWAD junk")
        for kind, words, attempt in [
            (cleave.FileError, "absent.wad", lambda: cleave.open("absent.wad")),
            (cleave.InputError, "junk.wad", lambda: cleave.open("junk.wad")),
            (cleave.InputError, "input", lambda: cleave.open(b"")),
            (cleave.NoSuchMap, "MAP99", lambda: self.wad.map("MAP99")),
            (cleave.OptionError, "Did you mean heights", lambda: cleave.plot(self.map, show="hieghts")),
            (cleave.OptionError, "fov", lambda: cleave.render(self.map, fov=float("nan"))),
            (cleave.OptionError, "threads", lambda: cleave.build_nodes(self.map, threads=-1)),
            (cleave.OptionError, "the list is empty", lambda: cleave.commands.nodes("junk.wad", map=[])),
            (TypeError, "must be a cleave.Map", lambda: cleave.build_nodes(self.wad)),
            (TypeError, "output cannot be", lambda: cleave.commands.nodes("junk.wad", output=b"a.wad")),
            (ValueError, "NUL", lambda: cleave.open("junk.wad\0.txt")),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kind, words) as caught:
                attempt()
            self.assertEqual(str(pickle.loads(pickle.dumps(caught.exception))), str(caught.exception))

    @unittest.skipUnless(sys.platform == "linux", "other systems have only Unicode names")
    def test_a_name_that_is_not_utf8_can_be_read(self):
        name = os.fsdecode(b"ch\xe2teau.wad")
        shutil.copy(FREEDOOM, name)
        self.assertEqual(cleave.open(name).map_names, self.wad.map_names)
        self.assertRaisesRegex(cleave.OptionError, "not UTF-8", cleave.commands.nodes, name, output=name)
