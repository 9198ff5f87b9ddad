// The targets for a project's own files: a baseline, and cleave.toml.

#include <algorithm>
#include <array>

#include "check/baseline/baseline_text.hpp"
#include "commands/run/settings_text.hpp"
#include "support/wads.hpp"
#include "targets.hpp"

namespace cleave::detail::fuzz {

void feed_baseline(Bytes input) {
    const Baseline baseline = parse_baseline(input, "known.txt").baseline;
    const std::string text = baseline_text(baseline);
    const ParsedBaseline again = parse_baseline(as_bytes(text), "known.txt");
    require(!again.damage && baseline_text(again.baseline) == text, "a baseline reads back as it was written");
    for (const auto& [file, maps] : baseline) {
        for (const auto& [name, entries] : maps) {
            CheckedMap map{test::square_room(),
                           {{.code = "crossing-lines", .lines = {LineId{0}, LineId{1}}},
                            {.code = "inverted-sector", .sectors = {SectorId{0}}},
                            {.code = "view-overflow", .at = FixedPoint{}}}};
            const std::size_t unmatched = drop_accepted(std::array{&map}, entries).size();
            require(map.findings.size() == 3 || unmatched < entries.size(), "a finding is accepted only by an entry");
        }
    }
}

void feed_settings(Bytes input) {
    for (const Setting& setting : parse_settings(input, "cleave.toml"))
        require(setting.line > 0 && (setting.is_array || setting.values.size() == 1),
                "a setting has a line and a value");
}

Seeds baseline_seeds() {
    return {
        test::bytes_of("# cleave baseline 1\na.wad\tchecked\na.wad\t*\tno-nodes\terror\tanywhere\tIt has # faults\n"
                       "a.wad\tMAP01\tcrossing-lines\twarning\tline 0,0 0,64.5\n"
                       "a.wad\tMAP01\tcrossing-lines\terror\tline 0,64.5 0,512\n"
                       "a.wad\tMAP01\tinverted-sector\twarning\tsector 16.5,16.5 48.5,48.5\n"
                       "a.wad\tMAP01\tmissing-texture\terror\tside 64,0 0,0\tlower\r\n"
                       "a.wad\tMAP01\tstuck-thing\ttrick\tpoint 8,-8\ttype 3001\n"
                       "a.wad\tMAP01\tview-overflow\terror\tnear 32,32\n")};
}

Seeds settings_seeds() {
    return {test::bytes_of("# ours\niwad = \"doom2\\u00E9\"\nfile = ['a\\b.wad', \"\"\"c\"\"\",\n]\nlaser.kerf = 1e-1\n"
                           "mesh = { skill = 0x3, movers = true }\n[check]\n'ignore' = []\n"),
            test::bytes_of("[[a.b]]\nwhen = 1993-12-10T00:00:00Z\n")};
}

}  // namespace cleave::detail::fuzz
