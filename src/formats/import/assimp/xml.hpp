#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

namespace wend::importing {

/// Views into the document, with entities left as they are written.
struct XmlElement {
  using Attribute = std::pair<std::string_view, std::string_view>;

  std::string_view name;
  std::vector<Attribute> attributes;
  std::string_view text;   ///< The first run that is not blank.
  std::size_t parent = 0;  ///< An index in the outline.

  /// Empty if it is absent.
  [[nodiscard]] std::string_view attribute(std::string_view key) const;
};

/// The elements in the document's order, after a nameless one that holds them all. Rejects broken XML.
[[nodiscard]] std::vector<XmlElement> outline_xml(std::string_view document);

}  // namespace wend::importing
