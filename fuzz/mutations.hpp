#pragma once

#include <string>

// Changes that keep a file's syntax, which libFuzzer's own seldom do. The input has at least 16 bytes.
namespace wend::fuzz {

/// Changes a number or a quoted word, or drops or repeats a bracketed part or a line.
void mutate_text(std::string& text, unsigned seed);

/// Changes a binary number, perhaps wherever it occurs, so that regions which share a corner go on sharing it.
void mutate_numbers(std::string& bytes, unsigned seed);

}  // namespace wend::fuzz
