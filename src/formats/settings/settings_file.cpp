#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <system_error>

#include "formats/level2d/setting_names.hpp"
#include "formats/settings/apply_setting.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend {
namespace {

using Json = nlohmann::json;

constexpr std::uintmax_t max_file_bytes = 1 << 20;

/// Gathers a flat object as events, which keeps the order of the keys and shows a repeated one.
class SettingsReader final : public nlohmann::json_sax<Json> {
 public:
  bool for_2d = false;
  std::vector<Setting> settings;
  std::string fault;

  bool null() override { return refuse_value("null"); }
  bool boolean(bool value) override { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return add(fmt::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return add(fmt::to_string(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return add(fmt::to_string(value)); }
  bool string(std::string& value) override { return add(value); }
  bool binary(binary_t& /*value*/) override { return refuse_value("binary"); }

  bool start_object(std::size_t /*size*/) override {
    return !std::exchange(in_object_, true) || refuse_value("an object");
  }
  bool end_object() override { return true; }

  bool key(std::string& name) override {
    key_ = name;
    const std::string canonical = canonical_name(name);
    if (repeats(name) || seen_.insert(canonical == "no_refine" ? "refine" : canonical).second) return true;
    fault = fmt::format("{} is set twice; remove one", name);
    return false;
  }

  bool start_array(std::size_t /*size*/) override {
    if (!in_object_ || !(repeats(key_) || canonical_name(key_) == "bounds")) return refuse_value("a list");
    ++list_depth_;
    return true;
  }
  bool end_array() override {
    if (--list_depth_ > 0 || repeats(key_)) return true;
    return add(std::exchange(numbers_, {}));
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    const std::string_view what = error.what();  // "[json.exception.parse_error.101] parse error at line 2, ..."
    fault = fmt::format("{:.300}; a settings file is JSON, such as {}", what.substr(what.find(' ') + 1), example);
    return false;
  }

 private:
  static constexpr std::string_view example = R"({"cell_size": 0.05, "ignore": ["Sky*"]})";

  [[nodiscard]] bool repeats(std::string_view name) const {
    return for_2d ? is_role_setting_2d(name) : is_repeated_setting(name);
  }

  bool add(std::string value) {
    if (!in_object_) return refuse_value("a lone value");
    if (list_depth_ > 0 && !repeats(key_)) {
      numbers_ += numbers_.empty() ? value : "," + value;
      return true;
    }
    settings.push_back({key_, std::move(value)});
    const Result<void> applied =
        for_2d ? LevelSettings2::from({&settings.back(), 1}).map([](const LevelSettings2& /*checked*/) {})
               : apply_setting(scratch_, settings.back());
    if (!applied) fault = applied.error().message;
    return applied.has_value();
  }

  bool refuse_value(std::string_view kind) {
    if (!in_object_) {
      fault = fmt::format("it holds {}; a settings file is a JSON object, such as {}", kind, example);
    } else if (for_2d) {
      fault = fmt::format("{:.60} is {}; give a number or text", key_, kind);
    } else {
      fault = refuse_setting(key_, kind).message;
    }
    return false;
  }

  bool in_object_ = false;
  std::size_t list_depth_ = 0;
  std::string key_;
  std::string numbers_;
  std::set<std::string> seen_;
  LevelSettings scratch_;
};

/// Windows PowerShell writes UTF-16 unless told otherwise. The parser takes UTF-8, with or without a BOM, and UTF-16.
void parse(std::span<const std::byte> bytes, SettingsReader& reader) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  const bool big_endian = text.starts_with("\xFE\xFF");
  const auto parse_text = [&reader](const auto& units) {
    if (units.find(typename std::decay_t<decltype(units)>::value_type{}) != std::string_view::npos) {
      reader.fault = "it has a zero byte, so it is not UTF-8 text; save it as UTF-8";  // The parser would stop there.
      return;
    }
    Json::sax_parse(units.begin(), units.end(), &reader, Json::input_format_t::json, /*strict=*/true,
                    /*ignore_comments=*/true);
  };
  if (!big_endian && !text.starts_with("\xFF\xFE")) return parse_text(text);

  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
    const auto high = std::to_integer<unsigned>(bytes[big_endian ? i : i + 1]);
    const auto low = std::to_integer<unsigned>(bytes[big_endian ? i + 1 : i]);
    units.push_back(static_cast<char16_t>(high << 8 | low));
  }
  parse_text(units);
}

Result<std::vector<Setting>> read_settings(const std::filesystem::path& path, bool for_2d) {
  std::error_code unreadable;
  if (std::filesystem::file_size(path, unreadable) > max_file_bytes && !unreadable) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("{}: a settings file is at most 1 MiB; check the path", to_utf8(path)));
  }
  const auto bytes = read_file(path);
  if (!bytes) return fail(bytes.error());
  SettingsReader reader;
  reader.for_2d = for_2d;
  parse(*bytes, reader);
  if (!reader.fault.empty()) return fail(ErrorCode::invalid_data, fmt::format("{}: {}", to_utf8(path), reader.fault));
  return std::move(reader.settings);
}

}  // namespace

Result<std::vector<Setting>> read_settings_file(const std::filesystem::path& path) {
  return read_settings(path, false);
}

Result<std::vector<Setting>> read_settings_file_2d(const std::filesystem::path& path) {
  return read_settings(path, true);
}

}  // namespace wend
