#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace cleave::detail::inline commands {

// One object of a report. It keeps the JSON library, which is slow to compile, in one file.
class JsonLine {
public:
    JsonLine();

    JsonLine& text(const char* key, std::string_view value);
    JsonLine& integer(const char* key, std::int64_t value);
    JsonLine& count(const char* key, std::size_t value) { return integer(key, static_cast<std::int64_t>(value)); }
    JsonLine& integers(const char* key, const std::vector<std::uint32_t>& values);
    JsonLine& real(const char* key, double value);
    JsonLine& reals(const char* key, const std::vector<double>& values);
    JsonLine& flag(const char* key, bool value);
    JsonLine& object(const char* key, const JsonLine& value);
    JsonLine& objects(const char* key, const std::vector<JsonLine>& values);
    [[nodiscard]] std::string line() const;

private:
    std::shared_ptr<nlohmann::ordered_json> fields_;
};

}  // namespace cleave::detail::inline commands
