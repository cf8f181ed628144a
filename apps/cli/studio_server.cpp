// The only file that includes the HTTP library.

#include "studio_server.hpp"

#ifdef __EMSCRIPTEN__

namespace wend::cli {

Result<void> check_can_serve() {
  return fail(ErrorCode::unsupported, "the WebAssembly build cannot serve the studio; use a native build of wend");
}

Result<void> serve_studio(const StudioSite& /*site*/,
                          const std::function<Result<void>(const std::string&)>& /*ready*/) {
  return check_can_serve();
}

}  // namespace wend::cli

#else

#include <fmt/format.h>
#include <httplib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <utility>

#include "formats/import/text.hpp"
#include "formats/scene/document.hpp"
#include "level_files.hpp"
#include "wend/formats/files.hpp"

namespace wend::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* loopback = "127.0.0.1";
/// The browser keeps unsaved edits by address, so the same port finds them again.
constexpr int usual_port = 7150;
constexpr const char* plain_bytes = "application/octet-stream";
constexpr std::string_view level_prefix = "/level/";

const char* media_type(const fs::path& file) {
  constexpr std::array<std::pair<std::string_view, const char*>, 9> types{{{".html", "text/html; charset=utf-8"},
                                                                           {".js", "text/javascript"},
                                                                           {".mjs", "text/javascript"},
                                                                           {".css", "text/css"},
                                                                           {".json", "application/json"},
                                                                           {".wasm", "application/wasm"},
                                                                           {".svg", "image/svg+xml"},
                                                                           {".png", "image/png"},
                                                                           {".woff2", "font/woff2"}}};
  for (const auto& [extension, type] : types) {
    if (to_utf8(file.extension()) == extension) return type;
  }
  return plain_bytes;
}

void refuse(httplib::Response& response, int status, const std::string& reason) {
  response.status = status;
  response.set_content(reason + "\n", "text/plain; charset=utf-8");
}

/// Through a provider, which the library does not spend seconds compressing.
void send_file(const fs::path& path, const char* type, httplib::Response& response) {
  Result<std::vector<std::byte> > read = read_file(path);
  if (!read) return refuse(response, 404, read.error().message);
  if (read->empty()) return response.set_content("", type);
  const auto bytes = std::make_shared<const std::vector<std::byte> >(std::move(*read));
  response.set_content_provider(bytes->size(), type, [bytes](std::size_t at, std::size_t, httplib::DataSink& sink) {
    const std::string_view rest = importing::as_text(*bytes).substr(at);
    return sink.write(rest.data(), rest.size());
  });
}

/// A request's path is only ever compared with the names of the files on offer. It never becomes a file's path.
class Site {
 public:
  Site(StudioSite site, int port) : site_(std::move(site)), port_(port) {
    if (site_.level) level_ = LevelFiles::of(*site_.level);
  }

  void answer(const httplib::Request& request, httplib::Response& response) {
    response.set_header("Cache-Control", "no-store");
    response.set_header("X-Content-Type-Options", "nosniff");
    response.set_header("Cross-Origin-Resource-Policy", "same-origin");
    response.set_header("Content-Security-Policy", "frame-ancestors 'none'");
    response.status = 200;
    // Another site could point a name of its own at 127.0.0.1, and would then count as this page's origin.
    if (request.get_header_value_count("Host") != 1 || !is_own(request.get_header_value("Host"), "") ||
        (request.has_header("Origin") && !is_own(request.get_header_value("Origin"), "http://"))) {
      return refuse(response, 403, fmt::format("Open the studio at http://{}:{}/", loopback, port_));
    }
    if (request.method != "GET" && request.method != "HEAD") {
      response.set_header("Allow", "GET, HEAD");
      return refuse(response, 405, "The studio's files can only be read");
    }
    if (!request.ranges.empty()) {
      response.status = 416;
    } else if (site_.level && request.path == "/level.json") {
      response.set_content(list_level(), "application/json");
    } else if (const std::optional<fs::path> side = level_file(request.path)) {
      send_file(*side, plain_bytes, response);
    } else if (const std::optional<fs::path> own = page_file(request.path)) {
      send_file(*own, media_type(*own), response);
    } else {
      refuse(response, 404, "This is no part of the page or the level");
    }
  }

 private:
  [[nodiscard]] bool is_own(const std::string& header, std::string_view scheme) const {
    const std::string given = importing::ascii_lower(header);
    return std::ranges::any_of(std::array{loopback, "localhost"}, [&](const char* host) {
      return given == fmt::format("{}{}:{}", scheme, host, port_) ||
             (port_ == 80 && given == fmt::format("{}{}", scheme, host));
    });
  }

  /// Afresh each time, so that a reload finds a tileset that has been added since.
  std::string list_level() {
    const std::scoped_lock lock(mutex_);
    level_ = LevelFiles::of(*site_.level);
    std::vector<std::string> names;
    names.reserve(level_.paths.size());
    for (const auto& [name, path] : level_.paths) names.push_back(scenes::json_quoted(name));
    return fmt::format(R"({{"main": {}, "files": [{}]}})", scenes::json_quoted(level_.main), fmt::join(names, ", "));
  }

  std::optional<fs::path> level_file(const std::string& asked) {
    if (!asked.starts_with(level_prefix)) return std::nullopt;
    const std::scoped_lock lock(mutex_);
    const auto file = level_.paths.find(asked.substr(level_prefix.size()));
    return file == level_.paths.end() ? std::nullopt : std::optional(file->second);
  }

  [[nodiscard]] std::optional<fs::path> page_file(const std::string& asked) const {
    const std::string wanted = asked == "/" ? "/index.html" : asked;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(site_.page, error), end; !error && entry != end;
         entry.increment(error)) {
      const std::u8string name = entry->path().lexically_relative(site_.page).generic_u8string();
      if ("/" + std::string(name.begin(), name.end()) == wanted && fs::is_regular_file(entry->symlink_status(error)))
        return entry->path();
    }
    return std::nullopt;
  }

  StudioSite site_;
  int port_;
  std::mutex mutex_;
  LevelFiles level_;
};

/// The library's own options would let two servers share a port, each getting some of the requests.
void claim_port_alone(socket_t socket) {
  const int yes = 1;
#ifdef _WIN32
  setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&yes), sizeof yes);
#else
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
#endif
}

Result<int> take_port(httplib::Server& server, std::optional<int> asked) {
  const int wanted = asked.value_or(usual_port);
  if (wanted != 0 && server.bind_to_port(loopback, wanted)) return wanted;
  if (asked.value_or(0) != 0) {
    return fail(ErrorCode::io,
                fmt::format("cannot listen on port {}: it is in use or reserved; give another --port, or 0", wanted));
  }
  const int any = server.bind_to_any_port(loopback);
  if (any <= 0) return fail(ErrorCode::io, "cannot listen on 127.0.0.1; check that this program may use the network");
  return any;
}

}  // namespace

Result<void> check_can_serve() { return {}; }

Result<void> serve_studio(const StudioSite& site, const std::function<Result<void>(const std::string&)>& ready) {
  httplib::Server server;
  server.set_socket_options(claim_port_alone);
  server.set_keep_alive_max_count(1);  // A refused request's body is not read, and must not be taken for the next.
  const Result<int> port = take_port(server, site.port);
  if (!port) return fail(port.error());
  Site files(site, *port);
  server.set_pre_routing_handler([&files](const httplib::Request& request, httplib::Response& response) {
    files.answer(request, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const std::string address = fmt::format("http://{}:{}/{}", loopback, *port, site.level ? "?level=level.json" : "");
  if (auto told = ready(address); !told) return told;
  server.listen_after_bind();
  return fail(ErrorCode::io, "the server has stopped; start it again");
}

}  // namespace wend::cli

#endif
