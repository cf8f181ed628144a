#include "formats/scene/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include "formats/export/json_values.hpp"
#include "formats/import/failure.hpp"
#include "formats/import/text.hpp"
#include "wend/core/internal/plain_locale.hpp"
#include "wend/formats/files.hpp"

namespace wend::scenes {
namespace {

using exporting::Json;

constexpr std::size_t max_depth = 16;
constexpr std::size_t max_values = 4'000'000;

/// The line of the last character that the parser took.
struct LineCount {
  std::uint32_t line = 1;
  bool at_line_end = false;
};

/// The parser tells its handler no places, so its input counts them.
class CountingIterator {
 public:
  using iterator_category = std::input_iterator_tag;  // NOLINT(readability-identifier-naming)
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;    // NOLINT(readability-identifier-naming)
  using reference = const char&;  // NOLINT(readability-identifier-naming)

  CountingIterator(const char* at, LineCount& count) : at_(at), count_(&count) {}
  reference operator*() const { return *at_; }
  CountingIterator& operator++() {
    if (count_->at_line_end) ++count_->line;
    count_->at_line_end = *at_++ == '\n';
    return *this;
  }
  bool operator==(const CountingIterator&) const = default;

 private:
  const char* at_;
  LineCount* count_;
};

class TreeBuilder final : public nlohmann::json_sax<Json> {
 public:
  DocumentKind document;
  LineCount count;
  Node root;

  bool null() override { return add(Node::Kind::null, "null"); }
  bool boolean(bool value) override { return add(Node::Kind::flag, value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return add_number(static_cast<double>(value)); }
  bool number_unsigned(std::uint64_t value) override { return add_number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) override { return add_number(value); }
  bool string(std::string& value) override { return add(Node::Kind::text, std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool key(std::string& name) override {
    key_ = std::move(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Node::Kind::object); }
  bool end_object() override { return close(); }
  bool start_array(std::size_t /*size*/) override { return open(Node::Kind::list); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const Json::exception& error) override {
    std::string_view what = error.what();  // "[json.exception.parse_error.101] parse error at line 2, column 3: ..."
    const std::size_t cause = what.find(" - ");
    what.remove_prefix(cause != std::string_view::npos ? cause + 3 : what.find(' ') + 1);
    std::string remedy = fmt::format("a {} is JSON, such as {}", document.noun, document.example);
    if (what.starts_with("unexpected ']'") || what.starts_with("unexpected '}'")) remedy = "look for a comma too many";
    if (what.find("backslash") != std::string_view::npos) remedy = R"(in a path, write / or \\ between folders)";
    here().reject(fmt::format("{}; {}", importing::clean_name(what.substr(0, 200)), remedy));
  }

 private:
  [[nodiscard]] Where here() const { return {count.line, ""}; }

  bool add_number(double value) { return add(Node::Kind::number, fmt::to_string(value), value + 0.0); }

  bool add(Node::Kind kind, std::string text, double number = 0) {
    if (++values_ > max_values) {
      here().reject(fmt::format("a {} holds at most {} values", document.noun, max_values), ErrorCode::limit_exceeded);
    }
    Node& node = open_.empty() ? root : open_.back()->children.emplace_back();
    node = {kind, count.line, number, std::move(text), std::exchange(key_, {}), {}};
    return true;
  }

  bool open(Node::Kind kind) {
    if (open_.size() == max_depth)
      here().reject(fmt::format("lists and objects nest deeper than any {}'s do; check the brackets", document.noun));
    add(kind, "");
    open_.push_back(open_.empty() ? &root : &open_.back()->children.back());
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::vector<Node*> open_;
  std::string key_;
  std::size_t values_ = 0;
};

std::string indented(const Json& value, std::size_t depth) {
  constexpr std::size_t longest_line = 100;
  std::string flat = exporting::to_text(value);
  if (!value.is_structured() || flat.size() + 2 * depth <= longest_line) return flat;
  std::vector<std::string> lines;
  for (const auto& item : value.items()) {
    const std::string key = value.is_object() ? json_quoted(item.key()) + ": " : "";
    lines.push_back(std::string(2 * depth + 2, ' ') + key + indented(item.value(), depth + 1));
  }
  return fmt::format("{}\n{}\n{}{}", flat.front(), fmt::join(lines, ",\n"), std::string(2 * depth, ' '), flat.back());
}

}  // namespace

void Where::reject(std::string_view message, ErrorCode code) const {
  importing::reject(code, fmt::format("{}: {}{}{}", line, path, path.empty() ? "" : ": ", message));
}

Result<std::string> read_text(const std::filesystem::path& path, std::string_view what, std::size_t max_mebibytes) {
  std::error_code unreadable;
  if (std::filesystem::file_size(path, unreadable) > max_mebibytes << 20 && !unreadable) {
    return fail(ErrorCode::limit_exceeded,
                fmt::format("{}: {} is at most {} MiB; check the path", to_utf8(path), what, max_mebibytes));
  }
  return read_file(path).map([](const std::vector<std::byte>& bytes) {
    std::string storage;
    return importing::to_valid_utf8(importing::decode_text(bytes, storage));
  });
}

Node parse_document(std::string_view text, const DocumentKind& document) {
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {  // The parser would stop there.
    Where{static_cast<std::uint32_t>(importing::line_at(text, zero)), ""}.reject(
        fmt::format("it has a zero byte, so it is not a {0}; a {0} is JSON text", document.noun));
  }
  const internal::PlainLocale locale;
  TreeBuilder builder;
  builder.document = document;
  Json::sax_parse(CountingIterator(text.data(), builder.count),
                  CountingIterator(text.data() + text.size(), builder.count), &builder, Json::input_format_t::json,
                  /*strict=*/true, /*ignore_comments=*/true);
  return std::move(builder.root);
}

void check_version(const Node& root) {
  const auto stated = std::ranges::find(root.children, "version", &Node::key);
  if (stated == root.children.end() || stated->number <= document_version) return;
  Where{stated->line, "version"}.reject(
      fmt::format("it is {}, and this Wend reads {}; update Wend", stated->text, document_version),
      ErrorCode::unsupported);
}

std::string json_quoted(std::string_view text) { return exporting::to_text(Json(text)); }

std::string json_indented(const std::string& json) {
  const internal::PlainLocale locale;
  return indented(Json::parse(json), 0) + "\n";
}

}  // namespace wend::scenes
