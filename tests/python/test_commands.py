import inspect
import json
import os
import re
import shutil
import sysconfig
import zipfile
from pathlib import Path

import cleave
from cleave import commands
from support import FREEDOOM, TILES, InNewFolder, command_line, files_in, two_rooms

MAP01 = "--map MAP01"
# A command, its input, its flags, and the same as keywords.
CASES = [
    ("nodes", "maps.wad", "-o a.wad --format zgl3 --reject sight", dict(output="a.wad", format="zgl3", reject="sight")),
    ("nodes", "maps.pk3", "-o a.pk3 --no-blockmap", dict(output=Path("a.pk3"), no_blockmap=True)),
    ("mesh", "maps.wad", "-o a/ --format obj --tricks off --skill 4 --no-texture MID*,A",
     dict(output="a/", format="obj", tricks=False, skill=4, no_texture=["MID*", "A"])),
    ("mesh", "maps.wad", f"{MAP01} -o a.3mf --width 120.5", dict(map="MAP01", output="a.3mf", width=120.5)),
    ("check", "maps.wad", "--report a.html --pedantic --ignore trick",
     dict(report="a.html", pedantic=True, ignore="trick")),
    ("laser", "maps.wad", f"{MAP01} -o a --sheet 400x300 --heights=-24,0",
     dict(map="MAP01", output="a", sheet=(400, 300), heights=[-24, 0])),
    ("render", "maps.wad", "-o a.png --size 160x100 --at=-192,-190.5,10 --open all",
     dict(output="a.png", size=(160, 100), at=cleave.Viewpoint(-192, -190.5, 10), open="all")),
    ("map", "maps.wad", "-o a.svg --show route --crop=-500,-500,900,900",
     dict(output="a.svg", show="route", crop=(-500, -500, 900, 900))),
    ("convert", "maps.wad", "-o a.wad --to hexen", dict(output="a.wad", to="hexen")),
    ("trace", "MAPHEAD.N3D", "-o a --map 0 --compat", dict(output="a", map=0, compat=True)),
    ("info", "MAPHEAD.N3D", "", {}),
]


def without_times(results):
    return [{key: value for key, value in result.items() if "ms" not in key.split("_")} for result in results]


class Commands(InNewFolder):
    def setUp(self):
        super().setUp()
        with cleave.open(FREEDOOM) as wad:
            self.wad = cleave.build_wad(wad.map("MAP01")).data
        Path("maps.wad").write_bytes(self.wad)

    def test_each_writes_what_the_command_line_does(self):
        with zipfile.ZipFile("maps.pk3", "w", zipfile.ZIP_DEFLATED) as pk3:
            pk3.writestr("maps/MAP01.wad", self.wad)
        shutil.copytree(TILES, ".", dirs_exist_ok=True)
        self.assertEqual({case[0] for case in CASES} | {"view"}, set(commands.__all__))
        for number, (command, source, flags, keywords) in enumerate(CASES):
            with self.subTest(command=command, flags=flags):
                for way in "flags", "keywords":
                    os.makedirs(f"{way}{number}")
                os.chdir(f"flags{number}")
                printed = command_line(command, f"../{source}", "--json", *flags.split(), status=(0, 1))
                os.chdir(f"../keywords{number}")
                report = getattr(commands, command)(f"../{source}", **keywords)
                os.chdir("..")
                self.assertEqual(files_in(f"keywords{number}"), files_in(f"flags{number}"))
                self.assertEqual(without_times(report.results), without_times(map(json.loads, printed.splitlines())))
                self.assertEqual(bool(report.files), command != "info")

    def test_every_flag_is_a_keyword_with_help(self):
        self.assertEqual(re.findall(r"^  ([a-z]+)  ", command_line("--help"), re.M), commands.__all__)
        for command in commands.__all__:
            flags = set(re.findall(r"^  (?:-\w,)?--([a-z-]+)", command_line(command, "--help"), re.M))
            function = getattr(commands, command)
            for flag in flags - {"help", "json", "quiet", *["threads"] * (command == "view")}:
                self.assertIn(flag.replace("-", "_"), inspect.signature(function).parameters)
                self.assertIn(f" {flag.replace('-', '_')}: ", function.__doc__)

    def test_the_programs_are_installed_as_scripts(self):
        for program in "cleave", "cleave-zdbsp":
            self.assertTrue(shutil.which(program, path=sysconfig.get_path("scripts")))
        self.assertEqual(command_line("--version"), f"cleave {cleave.__version__}\n")

    def test_the_viewer_takes_the_same_picture(self):
        if not shutil.which("cleave-view", path=sysconfig.get_path("scripts")):
            self.skipTest("it was built without SDL2")
        command_line("view", "maps.wad", "--size", "160x100", "--at=-192,-192,10", "--stretch", "--screenshot", "a.png")
        commands.view("maps.wad", size=(160, 100), at=(-192, -192, 10), stretch=True, fly=False, screenshot="b.png")
        self.assertEqual(Path("a.png").read_bytes(), Path("b.png").read_bytes())
        with self.assertRaisesRegex(cleave.Error, "MAP09"):
            commands.view("maps.wad", map="MAP09", screenshot="b.png")
        self.assertRaises(cleave.OptionError, commands.view, "maps.wad", map=[], screenshot="b.png")

    def test_bytes_go_in_and_come_out_with_no_file(self):
        command_line("mesh", "maps.wad", "-o", "a.glb", "--iwad", FREEDOOM)
        before = files_in(".")
        report = commands.mesh(bytearray(self.wad), iwad=FREEDOOM.read_bytes(), output="a.glb", to_memory=True)
        self.assertEqual(report.contents, {"a.glb": before["a.glb"]})
        self.assertEqual(files_in("."), before)

    def test_bytes_are_not_rebuilt_onto_the_disk_unasked(self):
        with self.assertRaisesRegex(cleave.CommandError, "name an output"):
            commands.nodes(self.wad)
        self.assertEqual(os.listdir(), ["maps.wad"])

    def test_several_inputs_of_bytes_stay_apart(self):
        other = cleave.build_wad(two_rooms()).data
        self.assertEqual(list(commands.nodes(self.wad, other, to_memory=True).contents.values()), [self.wad, other])

    def test_a_file_brings_its_options_from_any_folder(self):
        shutil.copy(FREEDOOM, "game.wad")
        wad = cleave.open("game.wad", map="MAP03")
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        self.assertEqual([result["map"] for result in commands.info(wad).results], ["MAP03"])
        self.assertEqual([result["map"] for result in commands.info(wad, map="MAP04").results], ["MAP04"])
        self.assertEqual(len(commands.info(cleave.open(self.wad)).results), 1)

    def test_a_file_is_named_and_searched_for_as_it_was_opened(self):
        report = commands.check(cleave.open("maps.wad", no_iwad_search=True))
        self.assertEqual({result["file"] for result in report.results}, {"maps.wad"})
        self.assertNotIn("found-iwad", [one.code for one in report.diagnostics])

    def test_settings_apply_unless_a_keyword_is_given(self):
        Path("cleave.toml").write_text('[nodes]\nformat = "xnod"\n')

        def node_format(source="maps.wad", **keywords):
            return commands.nodes(source, to_memory=True, **keywords).results[0]["format"]

        self.assertEqual(node_format(), "xnod")
        self.assertEqual(node_format(format="auto"), "vanilla")
        self.assertEqual(node_format(no_settings=True), "vanilla")
        self.assertEqual(node_format(self.wad), "vanilla")
        self.assertEqual(node_format(self.wad, settings="cleave.toml"), "xnod")

    def test_a_failure_raises_after_the_other_inputs_are_done(self):
        with self.assertRaisesRegex(cleave.CommandError, "absent.wad") as caught:
            commands.nodes("absent.wad", "maps.wad", output="built/")
        self.assertEqual((caught.exception.code, caught.exception.report.files), ("cannot-read", ["built/maps.wad"]))

    def test_findings_are_no_failure(self):
        report = commands.check(cleave.build_wad(two_rooms(things=[])).data)
        self.assertEqual((report.status, report.errors), ("found-errors", []))
        self.assertIn(report.results[0]["message"], str(report))
