#include "formats/import/assimp/xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <pugixml.hpp>
#include <string>

#include "formats/import/failure.hpp"
#include "formats/import/text.hpp"

namespace wend::importing {
namespace {

[[noreturn]] void reject_xml(std::string_view document, const pugi::xml_parse_result& result) {
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const std::size_t offset = std::min(static_cast<std::size_t>(result.offset), document.size());
  const std::string_view rest = document.substr(offset);
  std::string cause = fmt::format("the XML is corrupt ({})", result.description());
  if (rest.size() <= 1 || rest.find('>') == std::string_view::npos) {
    cause = "the XML stops early, so it is cut short or corrupt";
  } else if (result.status == pugi::status_end_element_mismatch) {
    cause = fmt::format("the end tag {} does not match its start tag, so the XML is corrupt",
                        in_quotes(rest.substr(0, rest.find('>'))));
  }
  reject_damaged(fmt::format("line {}: {}", line_at(document, offset), cause));
}

/// Parsing in place, with nothing decoded, leaves each string at the offset that it has in the document.
class Outliner : public pugi::xml_tree_walker {
 public:
  explicit Outliner(std::string_view document) : document_(document), copy_(document) {}

  std::vector<XmlElement> read() {
    pugi::xml_document tree;
    const pugi::xml_parse_result result =
        tree.load_buffer_inplace(copy_.data(), copy_.size(), pugi::parse_cdata, pugi::encoding_utf8);
    if (!result) reject_xml(document_, result);
    tree.traverse(*this);
    return std::move(elements_);
  }

  bool for_each(pugi::xml_node& node) override {
    open_.resize(static_cast<std::size_t>(depth()) + 1);
    if (node.type() != pugi::node_element) {
      std::string_view& text = elements_[open_.back()].text;
      if (text.empty()) text = trimmed(in_document(node.value()));
      return true;
    }
    XmlElement& element = elements_.emplace_back(XmlElement{.name = in_document(node.name()), .parent = open_.back()});
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.emplace_back(in_document(attribute.name()), in_document(attribute.value()));
    }
    open_.push_back(elements_.size() - 1);
    return true;
  }

 private:
  [[nodiscard]] std::string_view in_document(std::string_view text) const {
    return text.empty() ? std::string_view()
                        : document_.substr(static_cast<std::size_t>(text.data() - copy_.data()), text.size());
  }

  std::string_view document_;
  std::string copy_;
  std::vector<XmlElement> elements_{1};
  std::vector<std::size_t> open_;  ///< The element that holds each depth.
};

}  // namespace

std::string_view XmlElement::attribute(std::string_view key) const {
  const auto found = std::ranges::find(attributes, key, &Attribute::first);
  return found != attributes.end() ? found->second : std::string_view();
}

std::vector<XmlElement> outline_xml(std::string_view document) { return Outliner(document).read(); }

}  // namespace wend::importing
