#include "judge/core/text.hpp"
#include "judge/grading/judge.hpp"
#include "tests/benchmarks/sum_package.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/benchmarks/verdicts/verdicts.hpp"
#include "tests/support/daemon/daemon.hpp"

namespace gavel::benchmark {
namespace {

struct Shape {
    std::string title;
    std::string language;
    std::string file;
    std::string source;
    std::string compile;  ///< As a person types it. `$TOOL` is the language's compiler, and `$RUNTIME` its runtime.
    std::string run;
    std::optional<double> target;
};

Shape in_cpp(const std::string& title, const std::string& opening, double target) {
    return {title,
            "cpp20",
            "main.cpp",
            opening + R"(using namespace std;
int main() {
    vector<long long> numbers(2);
    for (auto& number : numbers) cin >> number;
    sort(numbers.begin(), numbers.end());
    map<int, long long> sums;
    for (auto number : numbers) sums[0] += number;
    cout << sums[0] << "\n";
}
)",
            "$TOOL -O2 -std=gnu++20 -o main main.cpp",
            "./main",
            target};
}

std::vector<Shape> shapes() {
    return {in_cpp("C++, bits/stdc++.h first", "#include <bits/stdc++.h>\n", 0.3),
            in_cpp("C++, a pragma above that", "#pragma GCC optimize(\"O3\")\n#include <bits/stdc++.h>\n", 0.5),
            in_cpp("C++, four headers",
                   "#include <iostream>\n#include <vector>\n#include <algorithm>\n#include <map>\n", 0.5),
            {"Java, Scanner and printf", "java", "Main.java", R"(import java.util.Scanner;
public class Main {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        System.out.printf("%d%n", in.nextLong() + in.nextLong());
    }
}
)",
             "$TOOL Main.java", "$RUNTIME Main", 0.5},
            {"Python, two imports", "python3", "main.py", R"(import sys
from collections import deque
print(sum(deque(map(int, sys.stdin.read().split()))))
)",
             "true", "$RUNTIME main.py", 0.6},
            {"Kotlin", "kotlin", "main.kt", R"(fun main() {
    println(readLine()!!.trim().split(" ").map { it.toLong() }.sum())
}
)",
             "$TOOL main.kt -include-runtime -d main.jar", "$RUNTIME -jar main.jar"},
            {"Go", "go", "main.go", R"(package main
import ("bufio"; "fmt"; "os")
func main() {
    var a, b int64
    fmt.Fscan(bufio.NewReader(os.Stdin), &a, &b)
    fmt.Println(a + b)
}
)",
             "GOCACHE=$PWD/go $TOOL build -o main main.go", "./main"},
            {"Rust", "rust", "main.rs", R"(fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    println!("{}", line.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}
)",
             "$TOOL -O -o main main.rs", "./main"}};
}

/// Leaves the cache as a daemon has it once two such sources have come and its background work is done.
void warm_up(Judge& judge, const Shape& shape, const std::function<fs::path()>& edited) {
    for (int count = 0; count < 2; ++count) {
        judge.builder.build(*judge.slots.acquire(),
                            {.files = {{shape.file, read_file(edited())}}, .language = shape.language});
    }
    judge.builder.finish_warming_up();
}

bool verdict_against_by_hand(const test::Daemon& daemon, const Shape& shape, const Language& language,
                             const std::function<fs::path()>& edited) {
    const auto submitted = [&] { spawn_and_wait(daemon.as_admin({test::gavel_path(), "submit", "fifty", edited()})); };
    const std::string script = fmt::format(
        R"(cd "$1"; {}; for test in "$2"/data/secret/*.in; do {} < "$test" > output; done)", shape.compile, shape.run);
    const auto by_hand = [&] {
        spawn_and_wait({"env", "TOOL=" + language.compile.at(0),
                        "RUNTIME=" + (language.run.empty() ? "" : language.run.front()), "sh", "-ec", script, "sh",
                        edited().parent_path(), daemon.problems() / "fifty"});
    };
    submitted();
    by_hand();
    const auto times = interleaved_medians(5, {submitted, by_hand});
    return report_ratio(shape.title + " / by hand", in_ms(times[0], times[1]), times[0] / times[1], shape.target);
}

}  // namespace

bool verdicts_against_by_hand(const Selection& selection) {
    std::vector<Shape> wanted = shapes();
    std::erase_if(wanted,
                  [&](const Shape& shape) { return !selection.wants("languages") && !selection.has(shape.language); });
    if (wanted.empty()) return true;
    test::Daemon daemon;
    sum_package(daemon.workspace, "problems/fifty", 50);
    daemon.start({"--slots", "2"});
    Judge judge(1);
    // The daemon would do all this in the background, while the first rows are measured.
    for (const char* id : {"cpp", "java", "kotlin", "go"}) judge.builder.warm_up(*judge.languages.find(id));
    bool met = true;
    int edits = 0;
    for (const Shape& shape : wanted) {
        const Language& language = *judge.languages.find(shape.language);
        if (!language.available()) {
            fmt::print("{}: skipped, as {}\n", shape.title, language.missing);
            continue;
        }
        const auto edited = [&] {
            const char* comment = language.syntax == Syntax::python ? "#" : "//";
            return daemon.workspace.write("sources/" + shape.file,
                                          fmt::format("{}{} {}\n", shape.source, comment, ++edits));
        };
        warm_up(judge, shape, edited);
        met &= verdict_against_by_hand(daemon, shape, language, edited);
    }
    return met;
}

}  // namespace gavel::benchmark
