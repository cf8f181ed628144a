#include "formats/import/gltf/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "formats/import/failure.hpp"
#include "formats/import/limits.hpp"
#include "formats/import/text.hpp"
#include "wend/core/internal/plain_locale.hpp"

namespace wend::importing {
namespace {

using nlohmann::json;

/// Never a whole array or object, since printing one recurses.
std::string as_label(const json& value) {
  if (value.is_string()) return clean_name(value.get_ref<const std::string&>());
  if (value.is_structured()) return value.is_array() ? "[...]" : "{...}";
  return value.is_null() ? "" : value.dump();
}

[[noreturn]] void reject_syntax(std::string_view text, std::size_t bytes_read, std::string_view format) {
  if (bytes_read > text.size()) {
    reject_damaged(fmt::format("line {}: the JSON stops early, so it is cut short", line_at(text, text.size())));
  }
  const std::size_t offset = std::max<std::size_t>(bytes_read, 1) - 1;
  const std::string_view rest = text.substr(offset, 24);
  const std::string_view before = trimmed(text.substr(0, offset));
  if (before.ends_with(',') && (rest.starts_with(']') || rest.starts_with('}'))) {
    const auto comma = static_cast<std::size_t>(&before.back() - text.data());
    reject(ErrorCode::invalid_data,
           fmt::format("line {}: JSON takes no comma before '{}'; remove it", line_at(text, comma), rest.front()));
  }
  if (before.ends_with('\\')) {
    reject(ErrorCode::invalid_data,
           fmt::format(R"(line {}: a lone backslash is not valid JSON; in a path, write / or \\ between folders)",
                       line_at(text, offset)));
  }
  reject_damaged(fmt::format("line {}: it is not valid JSON at {}, so this is not {} or it is corrupt",
                             line_at(text, offset), in_quotes(rest.substr(0, rest.find_first_of("\r\n"))), format));
}

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::string_view format) {
  check_json_limits(text);
  std::string repaired;
  if (!is_utf8(text)) {
    repaired = to_valid_utf8(text);
    text = repaired;
  }
  try {
    const internal::PlainLocale locale;
    root_ = std::make_shared<const json>(json::parse(text.data(), text.data() + text.size(), nullptr,
                                                     /*allow_exceptions=*/true, /*ignore_comments=*/true));
  } catch (const json::parse_error& error) {
    reject_syntax(text, error.byte, format);
  } catch (const json::out_of_range& error) {
    const std::string_view cause = error.what();
    reject_damaged("a number is not finite: " + clean_name(cause.substr(cause.find(' ') + 1)));
  }
  if (!root_->is_object()) reject_damaged(fmt::format("its JSON is not an object, so this is not {}", format));
}

Field::Field(const json* value, std::string path)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), path_(std::move(path)) {}

Field Field::operator[](std::string_view key) const {
  if (value_ != nullptr && !value_->is_object()) reject_as_not("an object");
  return find(key);
}

Field Field::find(std::string_view key) const {
  std::string path = path_;
  if (!path.empty()) path += '.';
  path += key;
  if (value_ == nullptr) return {nullptr, std::move(path)};
  const auto member = value_->find(key);
  return {member != value_->end() ? &*member : nullptr, std::move(path)};
}

Field Field::find(const Field& index) const {
  const bool valid = value_ != nullptr && value_->is_array() && index && index.value_->is_number();
  const double place = valid ? index.number() : -1;
  return place >= 0 && place < static_cast<double>(size()) ? at(static_cast<std::size_t>(place)) : Field(nullptr, "");
}

std::size_t Field::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) reject_as_not("an array");
  return value_->size();
}

Field Field::at(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, fmt::format("{}[{}]", path_, index)};
}

std::size_t Field::index_in(const Field& list) const {
  const std::uint64_t index = whole();
  if (index >= list.size()) {
    reject(fmt::format("is {}, which is out of range, as there are {} {}", index, list.size(), list.path_));
  }
  return static_cast<std::size_t>(index);
}

std::uint64_t Field::whole() const {
  const double value = value_ != nullptr && value_->is_number() ? value_->get<double>() : -1;
  if (value < 0 || value > std::numeric_limits<std::uint32_t>::max() || value != std::floor(value)) {
    reject_as_not("a whole number from 0 to 4294967295");
  }
  return static_cast<std::uint64_t>(value);
}

double Field::number() const {
  if (value_ == nullptr || !value_->is_number()) reject_as_not("a number");
  return value_->get<double>();
}

void Field::read_numbers(std::span<double> values) const {
  if (value_ == nullptr) return;
  if (size() != values.size()) reject(fmt::format("has {} numbers, not {}", size(), values.size()));
  for (std::size_t i = 0; i < values.size(); ++i) {
    const json& item = (*value_)[i];
    if (!item.is_number()) at(i).reject_as_not("a number");
    values[i] = item.get<double>();
  }
}

std::string_view Field::text() const {
  if (value_ == nullptr || !value_->is_string()) reject_as_not("text");
  return value_->get_ref<const std::string&>();
}

bool Field::is_true() const {
  if (value_ == nullptr) return false;
  return value_->is_boolean() ? value_->get<bool>() : value_->is_number() && value_->get<double>() != 0;
}

bool Field::is_list() const { return value_ != nullptr && value_->is_array(); }

bool Field::is_object() const { return value_ != nullptr && value_->is_object(); }

std::string Field::label() const { return value_ != nullptr ? as_label(*value_) : ""; }

std::vector<Property> Field::properties() const {
  std::vector<Property> properties;
  if (value_ == nullptr || !value_->is_object()) return properties;
  for (auto member = value_->begin(); member != value_->end(); ++member) {
    properties.push_back({clean_name(member.key()), as_label(*member)});
  }
  return properties;
}

void Field::reject(std::string_view cause) const { reject_damaged(fmt::format("{} {}", path_, cause)); }

void Field::reject_as_not(std::string_view expected) const {
  if (value_ == nullptr) reject("is missing or null");
  reject(fmt::format("is {}, not {}", value_->is_string() ? in_quotes(label()) : label(), expected));
}

}  // namespace wend::importing
