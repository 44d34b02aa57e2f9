#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "judge/core/text.hpp"
#include "judge/package/dmoj/config.hpp"
#include "judge/package/dmoj/programs.hpp"
#include "judge/package/input/data_files.hpp"
#include "judge/package/side_files.hpp"

namespace gavel::package {
namespace {

/// DMOJ turns every kind of line end into LF, and ends the last line. Only the start and the end are read to tell.
fs::path as_dmoj_text(const Source& source, const fs::path& saved) {
    fs::path file = as_unix_text(source, saved);
    const std::string start = read_beginning(file, kibibytes(64));
    const bool ends_line = start.empty() || std::ifstream(file).seekg(-1, std::ios::end).get() == '\n';
    if (ends_line && start.find('\r') == std::string::npos) return file;
    const auto convert = [&](const fs::path& folder) {
        const std::string text = replace_all(replace_all(read_file(file, mebibytes(1024)), "\r\n", "\n"), "\r", "\n");
        write_file(folder / "text", text.ends_with('\n') ? text : text + '\n');
    };
    const Cache& cache = source.cache();
    return cache.obtain("lines", cache.secret_key(cache.digests(file, {file}).front()), convert) / "text";
}

class DmojData {
public:
    explicit DmojData(DmojReader& reader) : reader_(reader) {}

    void read(const DmojCase& one, TestCase& test) {
        const bool is_binary = one["binary_data"] && one["binary_data"].boolean();
        const auto data = [&](const char* key) {
            if (one[key].string().empty()) return fs::path();
            const fs::path file = stored(one[key]);
            return is_binary ? file : as_dmoj_text(reader_.source, file);
        };
        test.input = data("in");
        test.answer = data("out");
        if (one["generator"] && !test.input.empty() && (!one["generator_args"].items.empty() || one["generator_in"])) {
            one["in"].fail("the case has both `in` and arguments for the generator; keep one of the two");
        }
        if (one["generator"] && (test.input.empty() || test.answer.empty())) plan_case(one, test);
        for (CompactPath* file : {&test.input, &test.answer}) {
            if (file->empty()) *file = empty_file(reader_.source);
        }
    }

    void finish() {
        if (!plan_.cases.empty()) reader_.problem.plan = std::move(plan_);
        std::vector<std::string> idle;
        for (const Entry& file : reader_.archive) {
            const std::string extension = lower_case(file.path.extension().string());
            if (extension == ".in" && !used_.contains(file.name)) idle.push_back(file.name);
        }
        if (idle.empty()) return;
        reader_.source.warnings.push_back(reader_.config["archive"].located(
            fmt::format("the archive has {} in no case, such as {}; add what should be judged to `test_cases`",
                        counted(idle.size(), "input"), yaml_string(idle.front()))));
    }

private:
    fs::path stored(const Yaml& name) {
        used_.insert(name.string());
        fs::path file = reader_.file(name);
        reader_.source.account_for(file);
        return file;
    }

    void plan_case(const DmojCase& one, TestCase& test) {
        const Yaml& generator = one["generator"];
        CaseRecipe recipe{.name = test.name, .generator = python_literal(generator), .answers_on_error_stream = true};
        if (!plan_.generators.contains(recipe.generator))
            plan_.generators[recipe.generator] = read_generator(generator);
        const bool takes_own = one["generator_args"].items.empty() && generator.is_map();
        const Yaml& arguments = takes_own ? generator["args"] : one["generator_args"];
        if (arguments && !arguments.is_list()) arguments.expected("a list such as [1, 2]");
        recipe.command = plan_.generators.at(recipe.generator).name;
        for (const Yaml& argument : arguments.items) {
            recipe.arguments.push_back(python_text(argument));
            recipe.command += " " + recipe.arguments.back();
        }
        if (one["generator_in"]) recipe.generator_input = stored(one["generator_in"]);
        for (const auto& [extension, file] : {std::pair{".in", &test.input}, {".ans", &test.answer}}) {
            if (!file->empty()) recipe.copies[extension] = *file;
            *file = reader_.problem.data_folder / (test.name + extension);
        }
        recipe.test = test;
        plan_.cases.push_back(std::move(recipe));
    }

    Program read_generator(const Yaml& generator) const {
        if (!generator.is_map()) return read_dmoj_program(reader_, generator, {}, {});
        refuse_other_keys(generator, "source language flags args time_limit memory_limit compiler_time_limit");
        if (!generator["source"]) generator.expected("its file as `source`");
        allow_dmoj_limits(generator, reader_.problem.limits.generator_time, reader_.problem.limits.validation_memory);
        return read_dmoj_program(reader_, generator["source"], generator["language"], generator["flags"]);
    }

    DmojReader& reader_;
    GenerationPlan plan_{.origin = "init.yml", .builds_in_cache = true};
    std::set<std::string> used_;
};

}  // namespace

void read_dmoj_data(DmojReader& reader) {
    DmojData data(reader);
    for (std::size_t index = 0; index < reader.cases.size(); ++index) {
        data.read(reader.cases[index], reader.problem.tests[index]);
    }
    data.finish();
}

}  // namespace gavel::package
