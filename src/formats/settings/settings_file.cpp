#include <fmt/format.h>

#include <new>
#include <set>
#include <string>

#include "formats/import/failure.hpp"
#include "formats/level2d/setting_names.hpp"
#include "formats/scene/document.hpp"
#include "formats/settings/apply_setting.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/level_2d.hpp"

namespace wend {
namespace {

constexpr std::size_t max_settings_mebibytes = 1;
constexpr scenes::DocumentKind settings_document{"settings file", R"({"cell_size": 0.05, "ignore": ["Sky*"]})"};

class SettingsReader {
  using Node = scenes::Node;

 public:
  explicit SettingsReader(bool for_2d) : for_2d_(for_2d) {}

  std::vector<Setting> read(const Node& root) {
    if (root.kind != Node::Kind::object) {
      where_of(root).reject(fmt::format("a settings file is a JSON object, such as {}", settings_document.example));
    }
    scenes::check_version(root);
    for (const Node& member : root.children) read_member(member);
    return std::move(settings_);
  }

 private:
  static scenes::Where where_of(const Node& node) { return {node.line, ""}; }

  void read_member(const Node& member) {
    const std::string name = canonical_name(member.key);
    const bool repeats = for_2d_ ? is_role_setting_2d(name) : is_repeated_setting(name);
    if (!repeats && !seen_.insert(name == "no_refine" ? "refine" : name).second) {
      where_of(member).reject(fmt::format("{} is set twice; remove one", member.key));
    }
    if (member.key == "version") {
      if (member.text != "1") where_of(member).reject("version is not 1; give that, or leave it out");
      return;
    }
    std::vector<std::string> values;
    gather(member, member, repeats || name == "bounds", values);
    if (!repeats) values = {fmt::to_string(fmt::join(values, ","))};
    for (std::string& value : values) {
      const Setting& setting = settings_.emplace_back(Setting{member.key, std::move(value)});
      where_of(member).check(for_2d_ ? LevelSettings2::from({&setting, 1}).map([](const LevelSettings2& /*checked*/) {})
                                     : apply_setting(scratch_, setting));
    }
  }

  void gather(const Node& member, const Node& value, bool takes_lists, std::vector<std::string>& values) const {
    if (value.kind == Node::Kind::null) refuse(member, "null");
    if (value.kind == Node::Kind::object) refuse(member, "an object");
    if (value.kind != Node::Kind::list) return values.push_back(value.text);
    if (!takes_lists) refuse(member, "a list");
    for (const Node& item : value.children) gather(member, item, takes_lists, values);
  }

  [[noreturn]] void refuse(const Node& member, std::string_view kind) const {
    where_of(member).reject(for_2d_ ? fmt::format("{:.60} is {}; give a number or text", member.key, kind)
                                    : refuse_setting(member.key, kind).message);
  }

  bool for_2d_;
  std::vector<Setting> settings_;
  std::set<std::string> seen_;
  LevelSettings scratch_;
};

Result<std::vector<Setting>> read_settings(const std::filesystem::path& path, bool for_2d) try {
  return scenes::read_text(path, "a settings file", max_settings_mebibytes).map([&](const std::string& text) {
    return SettingsReader(for_2d).read(scenes::parse_document(text, settings_document));
  });
} catch (const importing::Failure& failure) {
  const bool newer = failure.error().code == ErrorCode::unsupported;
  return fail(newer ? ErrorCode::unsupported : ErrorCode::invalid_data,
              fmt::format("{}: line {}", to_utf8(path), failure.error().message));
} catch (const std::bad_alloc&) {
  return fail(ErrorCode::out_of_memory, fmt::format("{}: too large for the free memory", to_utf8(path)));
}

}  // namespace

Result<std::vector<Setting>> read_settings_file(const std::filesystem::path& path) {
  return read_settings(path, false);
}

Result<std::vector<Setting>> read_settings_file_2d(const std::filesystem::path& path) {
  return read_settings(path, true);
}

}  // namespace wend
