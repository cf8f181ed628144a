#include "formats/import/assimp/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/import/failure.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

constexpr std::size_t npos = std::string_view::npos;

class Outliner {
 public:
  explicit Outliner(std::string_view document) : document_(document), elements_(1) {}

  std::vector<XmlElement> read() {
    for (std::size_t start = document_.find('<'); start != npos; start = document_.find('<', at_)) {
      add_text(document_.substr(at_, start - at_));
      at_ = start + 1;
      const std::string_view rest = document_.substr(at_);
      if (rest.starts_with("!--")) {
        take_until("-->");
      } else if (constexpr std::string_view cdata = "![CDATA["; rest.starts_with(cdata)) {
        add_text(take_until("]]>").substr(cdata.size()));
      } else if (rest.starts_with('?') || rest.starts_with('!')) {
        take_until(">");
      } else if (rest.starts_with('/')) {
        close(trimmed(take_until(">").substr(1)));
      } else {
        open(take_tag());
      }
    }
    if (open_ != 0) reject_cut();
    return std::move(elements_);
  }

 private:
  [[noreturn]] void reject_cut() const {
    reject_damaged(fmt::format("line {}: the XML stops early, so it is cut short or corrupt",
                               line_at(document_, document_.size())));
  }

  std::string_view take_until(std::string_view mark) {
    const std::size_t start = at_;
    const std::size_t end = document_.find(mark, start);
    if (end == npos) reject_cut();
    at_ = end + mark.size();
    return document_.substr(start, end - start);
  }

  /// A `>` within quotes does not end the tag.
  std::string_view take_tag() {
    const std::size_t start = at_;
    while (true) {
      const std::size_t mark = document_.find_first_of("\"'>", at_);
      if (mark == npos) reject_cut();
      at_ = mark + 1;
      if (document_[mark] == '>') return document_.substr(start, mark - start);
      take_until(document_.substr(mark, 1));
    }
  }

  void add_text(std::string_view text) {
    if (elements_[open_].text.empty()) elements_[open_].text = trimmed(text);
  }

  void open(std::string_view tag) {
    const std::size_t name_size = std::min(tag.find_first_of(" \t\r\n/"), tag.size());
    elements_.push_back({.name = tag.substr(0, name_size), .attributes = tag.substr(name_size), .parent = open_});
    if (!tag.ends_with('/')) open_ = elements_.size() - 1;
  }

  void close(std::string_view name) {
    if (name != elements_[open_].name) {
      reject_damaged(fmt::format("line {}: the end tag {} does not match its start tag, so the XML is corrupt",
                                 line_at(document_, at_), in_quotes(name)));
    }
    open_ = elements_[open_].parent;
  }

  std::string_view document_;
  std::vector<XmlElement> elements_;
  std::size_t at_ = 0;
  std::size_t open_ = 0;
};

}  // namespace

std::string_view XmlElement::attribute(std::string_view key) const {
  for (std::string_view rest = attributes;;) {
    const std::size_t first = rest.find_first_of("\"'");
    const std::size_t last = first == npos ? npos : rest.find(rest[first], first + 1);
    if (last == npos) return {};
    if (trimmed(rest.substr(0, rest.find('='))) == key) return rest.substr(first + 1, last - first - 1);
    rest.remove_prefix(last + 1);
  }
}

std::vector<XmlElement> outline_xml(std::string_view document) { return Outliner(document).read(); }

}  // namespace wend::importing
