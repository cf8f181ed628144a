#include <fmt/format.h>

#include <algorithm>

#include "bake_output.hpp"
#include "budget_flags.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "level_2d_commands.hpp"
#include "level_input.hpp"
#include "outputs.hpp"
#include "paths.hpp"
#include "sizes_report.hpp"
#include "spelling.hpp"
#include "tile_commands.hpp"
#include "watch.hpp"
#include "wend/bake/bake.hpp"
#include "wend/bake/staged_bake.hpp"
#include "wend/formats/files.hpp"
#include "wend/formats/import.hpp"
#include "wend/formats/internal/file_kinds.hpp"
#include "wend/formats/internal/statistics.hpp"
#include "wend/formats/level_settings.hpp"
#include "wend/formats/picture.hpp"

namespace wend::cli {
namespace {

/// The command's arguments, checked as far as they can be without the level.
struct Plan {
  LevelSettings settings;
  std::string output;
  std::optional<Stage> stage;
  std::optional<ByteBudget> budget;
};

struct BakeOutcome {
  Baked baked;
  std::optional<DebugShapes> stage_shapes;
};

Result<std::optional<Stage>> choose_stage(const BakeCommand& command) {
  if (!command.preview_stage) return std::nullopt;
  if (command.previews.empty()) {
    return fail(ErrorCode::invalid_argument, "--preview-stage has no picture to draw in; add --preview PICTURE");
  }
  std::vector<std::string_view> names;
  for (std::size_t index = 0; index < stage_count; ++index) {
    names.push_back(stage_name(static_cast<Stage>(index)));
    if (names.back() == *command.preview_stage) return static_cast<Stage>(index);
  }
  return fail(ErrorCode::invalid_argument,
              fmt::format("--preview-stage is \"{}\"; give one of {}", *command.preview_stage, fmt::join(names, ", ")));
}

Result<void> check_files(const BakeCommand& command, const std::string& output) {
  if (extension_of(command.level) == ".wend") {
    return fail_in(command.level,
                   {ErrorCode::invalid_argument, "this is a baked navmesh; give the level file instead"});
  }
  std::vector<std::string> inputs{command.level};
  if (command.settings.file) inputs.push_back(*command.settings.file);
  std::vector<std::string> outputs{output};
  outputs.insert(outputs.end(), command.previews.begin(), command.previews.end());
  if (auto checked = check_outputs(outputs, inputs); !checked) return checked;

  return check_wend_output(output).and_then([&command] { return check_picture_names(command.previews); });
}

std::string output_of(const BakeCommand& command) {
  return command.output.value_or(to_utf8(path_from_utf8(command.level).stem()) + ".wend");
}

Result<void> check_sizes(const BakeCommand& command, const LevelSettings& settings) {
  if (settings.agents.empty()) return {};
  if (command.budget.bytes || command.preview_stage) {
    return fail(ErrorCode::invalid_argument,
                fmt::format("{} is for one agent size; give --agent-radius and --agent-height in place of --agent",
                            command.budget.bytes ? "--budget" : "--preview-stage"));
  }
  if (command.previews.empty()) return {};
  return settings.for_size(settings.size).map([](const LevelSettings& /*previewed*/) {});
}

Result<Plan> make_plan(const BakeCommand& command) {
  const auto settings = gather_settings(command.settings);
  if (!settings) return fail(settings.error());
  if (auto checked = check_sizes(command, *settings); !checked) return fail(checked.error());
  const auto stage = choose_stage(command);
  if (!stage) return fail(stage.error());
  const std::string output = output_of(command);
  if (auto checked = check_files(command, output); !checked) return fail(checked.error());
  const auto budget = parse_budget(command.budget);
  if (!budget) return fail(budget.error());
  if (*budget && *stage)
    return fail(ErrorCode::invalid_argument,
                "--budget tries many bakes; for --preview-stage, give the settings that it names");
  return Plan{*settings, output, *stage, *budget};
}

Result<BakeOutcome> run_bake(const Level& level, const Plan& plan, unsigned threads) {
  ThreadPool pool(threads);
  ProgressBar bar;
  const BakeOptions options{&pool, bar.callback()};
  if (!plan.stage) {
    return bake(level, plan.settings.bake, options).map([](Baked&& baked) {
      return BakeOutcome{std::move(baked), {}};
    });
  }
  Result<StagedBake> staged = StagedBake::start(level, plan.settings.bake, options);
  if (!staged) return fail(staged.error());
  Result<DebugShapes> shapes = staged->draw(*plan.stage);
  if (!shapes) return fail(shapes.error());
  return staged->finish().map([&shapes](Baked&& baked) { return BakeOutcome{std::move(baked), std::move(*shapes)}; });
}

PictureSettings describe_picture(const BakeCommand& command, const Plan& plan, const Navmesh& navmesh) {
  const Statistics statistics = Statistics::of(navmesh);
  PictureSettings picture{.title = title_of(command.level)};
  if (!plan.settings.size.empty()) picture.title += fmt::format(", size {}", plan.settings.size);
  if (plan.stage) picture.title += fmt::format(", {} stage", stage_name(*plan.stage));
  picture.caption =
      fmt::format("{}{}, {}, {}, {:.1f} square metres, {} bytes, worst plane error {:.3f} m (limit {} m)",
                  plan.stage ? "Finished bake: " : "", counted(statistics.regions, "region"),
                  counted(statistics.portals, "portal"), counted(statistics.islands, "island"), statistics.area,
                  statistics.nav_block_bytes, statistics.worst_plane_error, navmesh.info().max_plane_error);
  return picture;
}

Result<std::vector<OutputFile>> render_outputs(const BakeCommand& command, const Plan& plan, const Level& level,
                                               BakeOutcome& outcome) {
  const Navmesh& navmesh = outcome.baked.navmesh;
  std::vector<OutputFile> files;
  files.push_back({path_from_utf8(plan.output), navmesh.save()});
  if (command.previews.empty()) return files;

  const DebugShapes shapes = outcome.stage_shapes ? std::move(*outcome.stage_shapes) : navmesh.draw();
  PictureSettings settings = describe_picture(command, plan, navmesh);
  for (const std::string& preview : command.previews) {
    settings.format = picture_format_of(preview);
    auto picture = draw_picture(level, shapes, settings);
    if (!picture) return fail_in(preview, picture.error());
    files.push_back({path_from_utf8(preview), std::move(*picture)});
  }
  return files;
}

Result<void> print_outcome(const Plan& plan, const Baked& baked, const BudgetFit& fit, std::span<const Advice> early,
                           std::span<const OutputFile> files, bool json) {
  BakeReport whole = baked.report;
  whole.advice.insert(whole.advice.begin(), early.begin(), early.end());
  std::string text;
  if (json) {
    text = plan.budget ? fit_json(*plan.budget, fit, &whole) : statistics_json(baked.navmesh, &whole);
  } else {
    text = statistics_text(baked.navmesh, &whole) + (plan.budget ? fit_text(*plan.budget, fit) : "");
  }
  Result<void> printed = print_with_outputs(std::move(text), files, json);
  for (const Advice& advice : baked.report.advice) print_message("warning", advice.message);
  if (plan.budget) return printed;  // It stands in for the usual budgets.
  for (const std::string& warning : Statistics::of(baked.navmesh).warnings()) print_message("warning", warning);
  return printed;
}

Result<BakeOutcome> bake_and_finish(const Level& level, const Plan& plan, unsigned threads) {
  Result<BakeOutcome> outcome = run_bake(level, plan, threads);
  if (!outcome) return outcome;
  return finish_navmesh(outcome->baked.navmesh, level, plan.settings).map([&outcome](const Navmesh& finished) {
    outcome->baked.navmesh = finished;
    return std::move(*outcome);
  });
}

Result<BudgetFit> run_budget(const Level& level, const Plan& plan, unsigned threads) {
  ThreadPool pool(threads);
  ProgressBar bar;
  return fit_to_budget(level, plan.settings, *plan.budget, {&pool, bar.callback()});
}

Result<void> bake_sized(const BakeCommand& command, const Plan& plan, const Level& level,
                        std::span<const Advice> early) {
  Result<std::vector<Baked>> baked = [&] {
    ThreadPool pool(command.threads);
    ProgressBar bar;
    return bake_each_size(level, plan.settings, {&pool, bar.callback()});
  }();
  if (!baked) return fail_in(command.level, baked.error());
  for (Baked& one : *baked) advise_on_finish(one, plan.settings);
  const std::vector<SizedNavmesh> sizes = named_sizes(plan.settings, *baked);
  const auto picked = std::ranges::find(sizes, plan.settings.size, &SizedNavmesh::size);
  BakeOutcome previewed{{(picked != sizes.end() ? *picked : sizes.front()).navmesh}};
  auto files = render_outputs(command, plan, level, previewed);
  if (!files) return fail(files.error());
  return save_sizes(sizes)
      .and_then([&files](std::vector<std::byte>&& bytes) {
        files->front().bytes = std::move(bytes);
        return write_outputs(*files);
      })
      .and_then([&] { return print_sizes(sizes, command.json, *baked, early, *files); });
}

Result<Answer> bake_3d(const BakeCommand& command) {
  const Result<Plan> plan = make_plan(command);
  if (!plan) return fail(plan.error());
  const Result<ImportedLevel> imported = import_level(path_from_utf8(command.level), plan->settings.import);
  if (!imported) return fail(imported.error());
  const Level& level = imported->level;
  const std::vector<Advice> early = early_advice(*imported, plan->settings.bake);
  for (const Advice& advice : early) print_message("warning", advice.message);
  if (!plan->settings.agents.empty()) return bake_sized(command, *plan, level, early).map([] { return Answer::yes; });

  const Result<BudgetFit> fit = plan->budget ? run_budget(level, *plan, command.threads) : BudgetFit();
  if (!fit) return fail_in(command.level, fit.error());
  if (plan->budget && !fit->baked) {
    print_message("over budget", no_fit_text(*plan->budget, *fit, level));
    return print_result(command.json ? fit_json(*plan->budget, *fit) : "").map([] { return Answer::no; });
  }
  Result<BakeOutcome> outcome =
      fit->baked ? BakeOutcome{*fit->baked, {}} : bake_and_finish(level, *plan, command.threads);
  if (!outcome) return fail_in(command.level, outcome.error());
  advise_on_finish(outcome->baked, plan->settings);
  const auto files = render_outputs(command, *plan, level, *outcome);
  if (!files) return fail(files.error());
  if (auto written = write_outputs(*files); !written) return fail(written.error());
  return print_outcome(*plan, outcome->baked, *fit, early, *files, command.json).map([] { return Answer::yes; });
}

Result<Answer> bake_once(const BakeCommand& command) {
  if (!is_level_2d(path_from_utf8(command.level))) return bake_3d(command);
  if (command.budget.bytes || command.budget.format || command.budget.ceiling) {
    return fail(ErrorCode::invalid_argument, "a budget is only for 3D levels; leave it out");
  }
  return check_files(command, output_of(command))
      .and_then([&] { return bake_2d(command, output_of(command)); })
      .map([] { return Answer::yes; });
}

}  // namespace

Result<Answer> BakeCommand::run() const {
  if (tile || list_tiles) return bake_in_tiles(*this).map([] { return Answer::yes; });
  if (!watch) return bake_once(*this);
  std::vector<std::string> inputs{level};
  if (settings.file) inputs.push_back(*settings.file);
  return watch_files(inputs, [this] { return bake_once(*this); });
}

}  // namespace wend::cli
