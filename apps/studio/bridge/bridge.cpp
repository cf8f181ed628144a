#include "bridge/bridge.hpp"

#include <exception>
#include <new>
#include <optional>

namespace wend::studio {
namespace {

class Dispatcher {
 public:
  Dispatcher() {
    add_file_methods(bridge_);
    add_scene_methods(bridge_);
    add_navmesh_methods(bridge_);
    add_platformer_methods(bridge_);
    add_steering_methods(bridge_);
  }

  const std::string& answer(const char* request) {
    const Result<std::string> value = dispatch(request);
    reply_ = value ? R"({"value":)" + *value + "}"
                   : exporting::to_text({{"error", value.error().message},
                                         {"out_of_memory", value.error().code == ErrorCode::out_of_memory}});
    return reply_;
  }

  void release() {
    call_.reset();
    reply_ = {};
  }

 private:
  Result<std::string> dispatch(const char* request) try {
    Json parsed = Json::parse(request);
    const auto name = parsed.at("method").get<std::string>();
    const auto method = bridge_.methods.find(name);
    if (method == bridge_.methods.end()) return fail(ErrorCode::internal, "the bridge has no method " + name);
    return method->second(call_.emplace(std::move(parsed.at("arguments")))).map([](const Json& value) {
      return exporting::to_text(value);
    });
  } catch (const std::bad_alloc&) {
    release();
    return fail(ErrorCode::out_of_memory,
                "out of memory; bake a part of the level with --bounds, or raise --cell-size");
  } catch (const std::exception& error) {
    return fail(ErrorCode::internal, error.what());
  }

  Bridge bridge_;
  std::optional<Call> call_;
  std::string reply_;
};

Dispatcher& dispatcher() {
  static Dispatcher only;
  return only;
}

}  // namespace

Result<PlayedScene*> Bridge::scene() const {
  if (!played) return fail(ErrorCode::invalid_argument, "no scene is running; start it again");
  return played.get();
}

}  // namespace wend::studio

/// Takes `{"method", "arguments"}`, and gives `{"value"}` or `{"error", "out_of_memory"}`.
extern "C" const char* wend_call(const char* request) { return wend::studio::dispatcher().answer(request).c_str(); }

/// Frees the last reply, and the bytes attached to it.
extern "C" void wend_release() { wend::studio::dispatcher().release(); }
