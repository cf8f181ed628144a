#include "gpu.hpp"

namespace gpu {
namespace {

volatile uint32_t& port(uintptr_t address) {
  return *reinterpret_cast<volatile uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr)
}

constexpr uintptr_t interrupt_status = 0x1F801070;
constexpr uintptr_t interrupt_mask = 0x1F801074;
constexpr uintptr_t drawing_port = 0x1F801810;
constexpr uintptr_t control_port = 0x1F801814;  // Reading it gives the status.
constexpr uint32_t ready_for_command = 1U << 26;
constexpr uint32_t vertical_blank = 1;

enum class Draw : uint8_t {
  clear_cache = 0x01,
  triangle = 0x20,
  line = 0x40,
  rectangle = 0x60,
  sprite = 0x64,
  upload = 0xA0,
  mode = 0xE1,
  area_start = 0xE3,
  area_end = 0xE4,
  offset = 0xE5,
};

enum class Control : uint8_t { reset = 0, blank = 3, origin = 5, columns = 6, rows = 7, mode = 8 };

void send(uint32_t word) { port(drawing_port) = word; }

/// The GPU's queue holds 16 words, which is enough for any one shape here.
void begin(Draw command, uint32_t argument) {
  while ((port(control_port) & ready_for_command) == 0) continue;
  send(static_cast<uint32_t>(command) << 24 | argument);
}

void control(Control command, uint32_t argument) {
  port(control_port) = static_cast<uint32_t>(command) << 24 | argument;
}

uint32_t word_of(Pixel pixel) {
  return static_cast<uint32_t>(pixel.y) << 16 | (static_cast<uint32_t>(pixel.x) & 0xFFFF);
}

// The font is doubled into a texture, which lies to the right of the screen in video memory.
constexpr int32_t sheet_columns = 13;
constexpr int32_t sheet_rows = 3;
constexpr int32_t letter_height = 14;
constexpr char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.";
constexpr char sheet[sheet_rows * letter_height / 2][sheet_columns * letter_width / 2 + 1] = {
    " ###  ####   ###  ####  ##### #####  ###  #   #  ###    ### #   # #     #   # ",
    "#   # #   # #   # #   # #     #     #   # #   #   #      #  #  #  #     ## ## ",
    "#   # #   # #     #   # #     #     #     #   #   #      #  # #   #     # # # ",
    "##### ####  #     #   # ####  ####  # ### #####   #      #  ##    #     # # # ",
    "#   # #   # #     #   # #     #     #   # #   #   #      #  # #   #     #   # ",
    "#   # #   # #   # #   # #     #     #   # #   #   #   #  #  #  #  #     #   # ",
    "#   # ####   ###  ####  ##### #      #### #   #  ###   ##   #   # ##### #   # ",
    "#   #  ###  ####   ###  ####   #### ##### #   # #   # #   # #   # #   # ##### ",
    "##  # #   # #   # #   # #   # #       #   #   # #   # #   # #   # #   #     # ",
    "##  # #   # #   # #   # #   # #       #   #   # #   # #   #  # #   # #     #  ",
    "# # # #   # ####  #   # ####   ###    #   #   # #   # # # #   #     #     #   ",
    "#  ## #   # #     # # # # #       #   #   #   #  # #  # # #  # #    #    #    ",
    "#  ## #   # #     #  #  #  #      #   #   #   #  # #  ## ## #   #   #   #     ",
    "#   #  ###  #      ## # #   # ####    #    ###    #   #   # #   #   #   ##### ",
    " ###    #    ###  ####     #  #####  ###  #####  ###   ###                    ",
    "#   #  ##   #   #     #   ##  #     #         # #   # #   #                   ",
    "#  ##   #       #     #  # #  ####  #        #  #   # #   #                   ",
    "# # #   #     ##   ###  #  #      # ####    #    ###   ####                   ",
    "##  #   #    #        # #####     # #   #   #   #   #     #                   ",
    "#   #   #   #         #    #  #   # #   #   #   #   #     #  ##               ",
    " ###   ###  ##### ####     #   ###   ###    #    ###   ###   ##               "};

void upload_font() {
  constexpr uint32_t two_white_pixels = 0x7FFF7FFF;  // Black is transparent.
  begin(Draw::upload, 0);
  send(word_of({width, 0}));
  send(word_of({sheet_columns * letter_width, sheet_rows * letter_height}));
  for (int32_t y = 0; y < sheet_rows * letter_height; ++y) {
    for (const char* dot = sheet[y / 2]; *dot != 0; ++dot) send(*dot == '#' ? two_white_pixels : 0);
  }
  begin(Draw::clear_cache, 0);
}

void draw_letter(Pixel at, char letter, Color color) {
  uint32_t index = 0;
  while (alphabet[index] != 0 && alphabet[index] != letter) ++index;
  if (alphabet[index] == 0) return;
  begin(Draw::sprite, color >> 1 & rgb(127, 127, 127));  // 128 leaves a texture as it is.
  send(word_of(at));
  send(index / sheet_columns * letter_height << 8 | index % sheet_columns * letter_width);
  send(word_of({letter_width, letter_height}));
}

}  // namespace

void start() {
  constexpr uint32_t ntsc_640_by_480 = 0x27;
  constexpr uint32_t first_column = 0x260;  // In the GPU's clock ticks, 4 a pixel.
  constexpr uint32_t first_row = 16;
  constexpr uint32_t direct_color_texture = 2 << 7;
  port(interrupt_mask) = 0;  // The sample polls.
  control(Control::reset, 0);
  control(Control::origin, 0);
  control(Control::columns, first_column | (first_column + 4 * width) << 12);
  control(Control::rows, first_row | (first_row + height / 2) << 10);
  control(Control::mode, ntsc_640_by_480);
  begin(Draw::area_start, 0);
  begin(Draw::area_end, (width - 1) | (height - 1) << 10);
  begin(Draw::offset, 0);
  upload_font();
  begin(Draw::mode, width / 64 | direct_color_texture);
  control(Control::blank, 0);
}

void wait_for_field() {
  port(interrupt_status) = ~vertical_blank;
  while ((port(interrupt_status) & vertical_blank) == 0) continue;
}

void rectangle(Pixel corner, int32_t across, int32_t down, Color color) {
  begin(Draw::rectangle, color);
  send(word_of(corner));
  send(word_of({across, down}));
}

void polygon(const Pixel* corners, int32_t count, Color color) {
  for (int32_t i = 2; i < count; ++i) {
    begin(Draw::triangle, color);
    send(word_of(corners[0]));
    send(word_of(corners[i - 1]));
    send(word_of(corners[i]));
  }
}

void line(Pixel from, Pixel to, Color color) {
  begin(Draw::line, color);
  send(word_of(from));
  send(word_of(to));
}

Pixel text(Pixel at, const char* letters, Color color) {
  for (; *letters != 0; ++letters, at.x += letter_width) draw_letter(at, *letters, color);
  return at;
}

Pixel number(Pixel at, uint32_t value, Color color) {
  uint32_t place = 1;
  while (value / place >= 10) place *= 10;
  for (; place > 0; place /= 10, at.x += letter_width)
    draw_letter(at, static_cast<char>('0' + value / place % 10), color);
  return at;
}

}  // namespace gpu
