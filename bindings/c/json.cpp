#include "json.hpp"

#include <initializer_list>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string_view>

namespace cleave::c {
namespace {

// The words are in the order of the enumeration.
template <class Enum>
std::string_view word_for(Enum value, std::initializer_list<std::string_view> words) {
    const auto index = static_cast<std::size_t>(value);
    if (index >= words.size()) throw std::logic_error("a value has no word in JSON");
    return std::span(words)[index];
}

Json index_json(Index index) {
    return index == no_index ? Json() : Json(index);
}

// A class, so that each overload sees all the others.
struct Values {
    static Json of(double number) { return number; }
    static Json of(Point point) { return {{"x", point.x}, {"y", point.y}}; }
    static Json of(const Area& area) {
        return {{"west", area.from.x}, {"south", area.from.y}, {"east", area.to.x}, {"north", area.to.y}};
    }
    static Json of(const Viewpoint& view) { return {{"x", view.at.x}, {"y", view.at.y}, {"degrees", view.degrees}}; }
    static Json of(const OpenSector& open) {
        return {{"sector", open.sector}, {"floor", of(open.floor)}, {"ceiling", of(open.ceiling)}};
    }

    static Json of(const Diagnostic& one) {
        return {{"kind", word_for(one.kind, {"error", "warning", "note"})},
                {"code", one.code},
                {"text", to_string(one)},
                {"file", one.file},
                {"map", one.map},
                {"lump", one.lump},
                {"item", one.item},
                {"message", one.message},
                {"option", one.option}};
    }

    static Json of(const StoredNodes& tree) {
        return {{"format", tree.format},
                {"damage", of(tree.damage)},
                {"segs", tree.segs},
                {"subsectors", tree.subsectors},
                {"nodes", tree.nodes}};
    }

    static Json of(const SplitSeg& seg) { return Json::array({seg.from.x, seg.from.y, seg.to.x, seg.to.y}); }
    static Json of(const SplitCut& cut) { return {{"x", cut.at.x}, {"y", cut.at.y}, {"line", cut.line}}; }

    static Json of(const SplitCandidate& candidate) {
        return {{"x", candidate.origin.x},
                {"y", candidate.origin.y},
                {"dx", candidate.dx},
                {"dy", candidate.dy},
                {"line", index_json(candidate.line)},
                {"right", candidate.right},
                {"left", candidate.left},
                {"cuts", candidate.cuts},
                {"cost", of(candidate.cost)},
                {"is_chosen", candidate.is_chosen}};
    }

    static Json of(const Finding& finding) {
        return {{"kind", word_for(finding.kind, {"error", "warning", "trick"})},
                {"code", finding.code},
                {"message", finding.message},
                {"at", of(finding.at)},
                {"vertices", finding.vertices},
                {"lines", finding.lines},
                {"sides", finding.sides},
                {"sectors", finding.sectors},
                {"things", finding.things},
                {"view", of(finding.view)},
                {"lump", finding.lump},
                {"skills", finding.skills},
                {"open", of(finding.open)}};
    }

    static Json of(const Repair& repair) {
        return {{"code", repair.code},         {"message", repair.message}, {"at", of(repair.at)},
                {"vertices", repair.vertices}, {"lines", repair.lines},     {"sectors", repair.sectors}};
    }

    static Json of(const Loss& loss) {
        return {{"what", loss.what}, {"noun", loss.noun}, {"example", loss.example}, {"items", loss.items}};
    }

    static Json of(const RouteStep& step) {
        return {{"kind", word_for(step.kind, {"start", "pickup", "use", "cross", "shoot", "teleport", "jump", "kill",
                                              "monster", "doll", "exit"})},
                {"at", of(step.at)},
                {"line", index_json(step.line)},
                {"thing", index_json(step.thing)},
                {"text", step.text}};
    }

    static Json of(const RouteStop& stop) {
        return {{"at", of(stop.at)}, {"text", stop.text}, {"lines", stop.lines}, {"sectors", stop.sectors}};
    }

    static Json of(const Route& route) {
        return {{"verdict", word_for(route.verdict, {"finishable", "unfinishable", "no-exit", "unknown", "no-start"})},
                {"text", route.text},
                {"steps", of(route.steps)},
                {"stop", of(route.stop)},
                {"reason", route.reason}};
    }

    static Json of(const CostlyViewpoint& costly) {
        return {{"view", of(costly.from)}, {"count", costly.count}, {"open", of(costly.open)}};
    }

    template <class T>
    static Json of(const std::optional<T>& value) {
        return value ? of(*value) : Json();
    }

    template <class T>
    static Json of(const std::vector<T>& values) {
        Json array = Json::array();
        for (const T& value : values) array.push_back(of(value));
        return array;
    }
};

}  // namespace

std::string text_of(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json json_of(const MapSummary& summary) {
    return {{"name", summary.name},
            {"format", word_for(summary.format, {"doom", "hexen", "udmf"})},
            {"game", word_for(summary.game, {"doom", "doom2", "heretic", "hexen", "strife"})},
            {"title", summary.title},
            {"sky", summary.sky},
            {"things", summary.things},
            {"lines", summary.lines},
            {"sides", summary.sides},
            {"vertices", summary.vertices},
            {"sectors", summary.sectors},
            {"bounds", Values::of(summary.bounds)},
            {"nodes", Values::of(summary.nodes)}};
}

Json json_of(const std::vector<Finding>& findings) {
    return Values::of(findings);
}

Json json_of(const RepairedMap& repaired) {
    return {{"repairs", Values::of(repaired.repairs)}, {"warnings", Values::of(repaired.warnings)}};
}

Json json_of(const ConvertedMap& converted) {
    return {{"losses", Values::of(converted.losses)}, {"warnings", Values::of(converted.warnings)}};
}

Json json_of(const Split& split) {
    return {{"right", Values::of(split.right)}, {"left", Values::of(split.left)},
            {"cuts", Values::of(split.cuts)},   {"candidates", Values::of(split.candidates)},
            {"reason", split.reason},           {"rule", split.rule}};
}

Json json_of(const Route& route) {
    return Values::of(route);
}

Json json_of(const Plot& plot) {
    return {{"width", plot.width},
            {"height", plot.height},
            {"worst", Values::of(plot.worst)},
            {"route", Values::of(plot.route)}};
}

Json json_of(const Report& report) {
    Json results = Json::array();
    for (const std::string& line : report.json) results.push_back(Json::parse(line));
    std::string text;
    for (const Report::Line& line : report.text) text.append(to_printable(line.text)).push_back('\n');
    return {{"status", word_for(report.status, {"done", "found-errors", "failed"})},
            {"results", std::move(results)},
            {"text", std::move(text)},
            {"diagnostics", Values::of(report.diagnostics)},
            {"files", report.files}};
}

}  // namespace cleave::c
