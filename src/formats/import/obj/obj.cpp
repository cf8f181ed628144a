#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "formats/import/limits.hpp"
#include "formats/import/obj/groups.hpp"
#include "formats/import/obj/scanner.hpp"
#include "formats/import/readers.hpp"
#include "formats/import/triangulate.hpp"

namespace wend::importing {
namespace {

/// Statements about looks, and the parts of a free-form shape other than `surf`.
bool is_harmless(std::string_view keyword) {
  constexpr std::array<std::string_view, 31> keywords{
      "s",     "usemtl", "mtllib", "vp",   "vc",   "mg",   "usemap", "maplib",   "bevel",    "lod",        "ctech",
      "stech", "cstype", "deg",    "bmat", "step", "curv", "curv2",  "c_interp", "d_interp", "shadow_obj", "trace_obj",
      "parm",  "trim",   "hole",   "scrv", "sp",   "end",  "con",    "vw",       "t"};
  return std::find(keywords.begin(), keywords.end(), keyword) != keywords.end();
}

bool could_be_keyword(std::string_view lower) {
  return lower.front() >= 'a' && lower.front() <= 'z' &&
         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789") == std::string_view::npos &&
         !((lower.front() == 'v' || lower.front() == 'f') && lower.find_first_of("0123456789") == 1);
}

class ObjReader {
 public:
  ObjReader(std::string_view text, const std::string& default_name)
      : text_(text), scanner_(text), groups_(scene_, default_name) {}

  Scene read() {
    if (const std::size_t zero = text_.find('\0'); zero != std::string_view::npos) {
      reject_damaged(scanner_.place(zero) + " holds binary data, so this is not an OBJ model or it is corrupt");
    }
    for (auto keyword = scanner_.next_statement(); !keyword.empty(); keyword = scanner_.next_statement()) {
      if (!read_frequent(keyword)) read_rare(keyword);
    }
    groups_.finish(vertices_);
    check_indices();
    check_ending();
    check_spelling();
    make_triangles();
    return std::move(scene_);
  }

 private:
  struct Face {
    std::uint32_t mesh = 0;
    std::uint32_t corner_count = 0;
  };

  bool read_frequent(std::string_view keyword) {
    ends_in_vertices_ = keyword == "v" || keyword == "vt" || keyword == "vn";
    if (keyword == "v") read_vertex();
    if (keyword == "f") read_face();
    return ends_in_vertices_ || keyword == "f";
  }

  void read_rare(std::string_view word) {
    const std::string keyword = ascii_lower(word);
    if (read_frequent(keyword) || is_harmless(keyword)) return;
    if (keyword == "o") {
      groups_.start_object(clean_name(scanner_.take_rest_of_line()), vertices_);
    } else if (keyword == "g") {
      groups_.start_group(clean_name(scanner_.take_rest_of_line()));
    } else if (keyword == "l" || keyword == "p") {
      while (scanner_.has_word()) vertex_index(scanner_.take_corner().vertex);
    } else if (!could_be_keyword(keyword)) {
      scanner_.reject_here(in_quotes(word) + " is not an OBJ statement");
    } else if (skipped_++ == 0) {
      first_skipped_ = fmt::format("{}: {}", scanner_.place(scanner_.offset()), in_quotes(word));
    }
  }

  void read_vertex() {
    const double x = scanner_.take_coordinate();
    const double y = scanner_.take_coordinate();
    const double z = scanner_.take_coordinate();
    vertices_.emplace_back(x, y, z);
    while (scanner_.has_word()) static_cast<void>(scanner_.take_number());  // A weight or a colour.
  }

  std::uint32_t vertex_index(std::int64_t written) {
    const auto count = static_cast<std::int64_t>(vertices_.size());
    if (written == 0) scanner_.reject_here("vertex index 0 is out of range, as OBJ counts from 1");
    if (written < -count) {
      scanner_.reject_here(fmt::format("vertex index {} is out of range, with {} vertices so far", written, count));
    }
    const std::int64_t number = written > 0 ? written : count + 1 + written;
    if (number > highest_used_) {  // Checked at the end, since a face may come before its vertices.
      highest_used_ = number;
      highest_used_at_ = scanner_.offset();
    }
    return static_cast<std::uint32_t>(number - 1);
  }

  void read_face() {
    std::uint32_t count = 0;
    int first_slashes = 0;
    for (; scanner_.has_word(); ++count) {
      const ObjScanner::Corner corner = scanner_.take_corner();
      corners_.push_back(vertex_index(corner.vertex));
      if (count == 0) first_slashes = corner.slashes;
      if (scanner_.at_end() && corner.slashes < first_slashes) scanner_.reject_here("the last corner is incomplete");
    }
    if (count < 3) scanner_.reject_here("a face needs at least three corners");
    if (count > max_face_corners) {
      reject(ErrorCode::limit_exceeded,
             fmt::format("{}: a face of {} corners is past the limit of {}; triangulate it when exporting",
                         scanner_.place(scanner_.offset()), count, max_face_corners));
    }
    check_triangle_count(triangle_count_ += count - 2);
    faces_.push_back({static_cast<std::uint32_t>(groups_.mesh_for_face(vertices_.size())), count});
  }

  void check_indices() const {
    if (highest_used_ <= static_cast<std::int64_t>(vertices_.size())) return;
    scanner_.reject_at(highest_used_at_, fmt::format("vertex index {} is out of range, as the file has {} vertices",
                                                     highest_used_, vertices_.size()));
  }

  /// OBJ has no end mark. But faces follow their vertices, so a cut leaves the last vertices unused.
  void check_ending() {
    constexpr std::size_t marker_vertices = 8;  // A point or a wire box may well have no faces.
    const std::size_t unused = vertices_.size() - static_cast<std::size_t>(highest_used_);
    const std::size_t last_line = text_.find_last_of("\r\n") + 1;
    const bool mid_line = !trimmed(text_.substr(last_line)).empty() || (ends_in_vertices_ && last_line < text_.size());
    if (mid_line && (unused > marker_vertices || (unused > 0 && ends_in_vertices_ && !faces_.empty()))) {
      reject(ErrorCode::invalid_data,
             fmt::format("{}: the file stops within this line and no face uses its last {} vertices, so it seems cut "
                         "short; copy or export it again, or end the line if the file is whole",
                         scanner_.place(last_line), unused));
    }
    if (unused > marker_vertices) {
      scene_.warnings.push_back(fmt::format("no face uses the last {} vertices; check that the file is whole", unused));
    }
  }

  void check_spelling() {
    if (const auto comma = scanner_.decimal_comma()) {
      if (scanner_.has_decimal_point()) scanner_.reject_at(*comma, "a number has a comma, where others have a point");
      scene_.warnings.push_back(scanner_.place(*comma) + ": commas in numbers are read as decimal points");
    }
    if (skipped_ == 0) return;
    const std::string cause = first_skipped_ + " is not a statement that Wend reads";
    if (faces_.empty()) {
      reject(ErrorCode::invalid_data, cause + ", and there are no faces; export the level as polygons in OBJ");
    }
    scene_.warnings.push_back(fmt::format("{}; such lines are skipped ({} in all)", cause, skipped_));
  }

  void make_triangles() {
    std::vector<std::size_t> counts(scene_.meshes.size());
    for (const Face& face : faces_) counts[face.mesh] += face.corner_count - 2;
    for (std::size_t i = 0; i < counts.size(); ++i) scene_.meshes[i].triangles.reserve(counts[i]);
    std::vector<DVec3> polygon;
    auto corner = corners_.begin();
    for (const Face& face : faces_) {
      polygon.resize(face.corner_count);
      for (DVec3& point : polygon) point = vertices_[*corner++];
      triangulate(polygon, scene_.meshes[face.mesh].triangles);
    }
  }

  std::string_view text_;
  ObjScanner scanner_;
  Scene scene_;
  ObjGroups groups_;
  std::vector<DVec3> vertices_;
  std::vector<std::uint32_t> corners_;
  std::vector<Face> faces_;
  std::uint64_t triangle_count_ = 0;
  std::int64_t highest_used_ = 0;  ///< Counted from 1.
  std::size_t highest_used_at_ = 0;
  bool ends_in_vertices_ = false;
  std::size_t skipped_ = 0;
  std::string first_skipped_;
};

}  // namespace

Scene read_obj(std::string_view text, const std::string& default_name) { return ObjReader(text, default_name).read(); }

}  // namespace wend::importing
