#include "judge/strength/mutation/mutation.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "judge/strength/mutation/tokens.hpp"

namespace gavel::mutation {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::vector<std::string> mutants(std::string_view source, Rule rule) {
    std::vector<std::string> sources;
    for (const Mutation& change : mutations_of(source)) {
        if (change.rule == rule) sources.push_back(change.applied_to(source));
    }
    return sources;
}

/// The statements that can be dropped from a function with this body.
std::vector<std::string> droppable(const std::string& body) {
    const std::string source = "void f() { " + body + " }";
    std::vector<std::string> statements;
    for (const Mutation& change : mutations_of(source)) {
        if (change.rule == Rule::statement) statements.push_back(source.substr(change.offset, change.length));
    }
    return statements;
}

TEST(Mutation, MovesTheBoundaryOfEachComparison) {
    EXPECT_THAT(mutants("a<b && c>=d", Rule::boundary), ElementsAre("a<=b && c>=d", "a<b && c>d"));
    EXPECT_THAT(mutants("i < n >> k", Rule::boundary), ElementsAre("i <= n >> k"));
    EXPECT_THAT(mutants("a < b ? c > d : e", Rule::boundary), ElementsAre("a <= b ? c > d : e", "a < b ? c >= d : e"));
    EXPECT_THAT(mutants("p->x << (a <=> b); y >>= z; bool operator<(T);", Rule::boundary), IsEmpty());
}

TEST(Mutation, TurnsLogicAround) {
    EXPECT_THAT(mutants("a == b || min(c, d)", Rule::logic),
                ElementsAre("a != b || min(c, d)", "a == b && min(c, d)", "a == b || max(c, d)"));
}

TEST(Mutation, LeavesCommentsStringsAndDirectivesAlone) {
    for (const char* source :
         {"// a < 1 \\\n b < 2", "/* a < 1\n*/", R"(s = "a \" < 1";)", R"(c = '<'; d = '\'';)",
          "s = R\"x(a )\" < 1\n)x\";", "#include <vector>", "  #  if A < 1\n#pragma pack(1)\n#endif"}) {
        EXPECT_THAT(mutations_of(source), IsEmpty()) << source;
    }
    EXPECT_THAT(mutants("'\"' < x /* ' */", Rule::boundary), ElementsAre("'\"' <= x /* ' */"));
}

TEST(Mutation, LeavesTemplateArgumentsAlone) {
    for (const char* source : {"map<long long, vector<array<int, 3>>> m;", "bitset<(1 << 20) + 1> b;",
                               "template <class T, int N = 2> struct S;", "function<void(T&&)> f; x = move<T&&>(y);"}) {
        EXPECT_THAT(mutations_of(source), IsEmpty()) << source;
    }
    EXPECT_THAT(mutants("i < static_cast<int>(n);", Rule::boundary), ElementsAre("i <= static_cast<int>(n);"));
}

TEST(Mutation, ChangesNumbersOfEverySpelling) {
    EXPECT_THAT(mutants("n - 1", Rule::off_by_one), ElementsAre("n - 0", "n - 2"));
    EXPECT_THAT(mutants("n > 100u", Rule::off_by_one), ElementsAre("n > 101u"));
    EXPECT_THAT(mutants("a[1'000]", Rule::constant), ElementsAre("a[999]", "a[100]"));
    EXPECT_THAT(mutants("0x3f", Rule::constant), ElementsAre("62", "6"));
    EXPECT_THAT(mutants("1e-12", Rule::constant), ElementsAre("1.00e-06"));
    EXPECT_THAT(mutants("0.5f", Rule::constant), ElementsAre("1.50"));
    EXPECT_THAT(mutations_of("x1 = 10ms"), IsEmpty());
}

TEST(Mutation, NarrowsTypesAndTheirAliases) {
    EXPECT_THAT(mutants("unsigned long long int x = 1LL; long double y;", Rule::wide_type),
                ElementsAre("unsigned int x = 1LL; long double y;", "unsigned long long int x = 1; long double y;",
                            "unsigned long long int x = 1LL; double y;"));
    EXPECT_THAT(mutants("typedef long long ll; ll x;", Rule::wide_type),
                ElementsAre("typedef int ll; ll x;", "typedef long long ll; int x;"));
    EXPECT_THAT(mutants("using big = std::int64_t; big x;", Rule::wide_type),
                ElementsAre("using big = std::int32_t; big x;", "using big = std::int64_t; int x;"));
    EXPECT_THAT(mutants("#define int long long\nint x;", Rule::wide_type),
                ElementsAre("#define int int\nint x;", "#define int long long\nsigned x;"));
    EXPECT_THAT(mutants("int main() { int x; for (int i;;); }", Rule::plain_int),
                ElementsAre("int main() { short x; for (int i;;); }"));
}

TEST(Mutation, DropsStatementsButNoDeclarations) {
    EXPECT_THAT(droppable("int a = 1; T b(2); std::vector<int> c; T* d; auto [e, f] = g; return;"), IsEmpty());
    EXPECT_THAT(droppable("for (i = 0; i < n; ++i) s += i; if (a) break; else std::sort(b, e); do ++x; while (y);"),
                ElementsAre("s += i;", "break;", "std::sort(b, e);", "++x;"));
    EXPECT_THAT(droppable("rep(i, n) { a[i] = {1, 2}; }"), ElementsAre("a[i] = {1, 2};"));
    EXPECT_THAT(mutants("struct S { S(); }; namespace n { f(); }", Rule::statement), IsEmpty());
    EXPECT_THAT(mutants("if (a &&\n b) c();", Rule::branch), ElementsAre("if (0\n) c();"));
}

TEST(Mutation, SkipsWhatSaysNothingAboutTheTests) {
    EXPECT_THAT(mutations_of("signed main() { ios::sync_with_stdio(0); cin.tie(0); assert(n < 5); cerr << 1; "
                             "v.reserve(100); return 0; }"),
                IsEmpty());
    EXPECT_THAT(mutants("T a = 0, b = 0; cin >> a >> b; T c = 0; scanf(f, &c);", Rule::off_by_one), IsEmpty());
    EXPECT_THAT(mutants("T f() { return 0; }", Rule::off_by_one), ElementsAre("T f() { return 1; }"));
}

RC_GTEST_PROP(Mutation, KeepsTheLinesOfAnyText, ()) {
    const std::vector<std::string> pieces{"if",   "(",   ")",        "{",    "}",  "<",    ">", ";", "\n",
                                          "\"",   "'",   "\\",       " ",    "x",  "/*",   "1", "=", "//",
                                          "long", "R\"", "#define ", "main", "0x", "\xff", "[", "*/"};
    std::string source = "void f() { ";
    for (const std::string& piece : *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(pieces)))
        source += piece;
    for (const Mutation& change : mutations_of(source)) {
        const std::string mutant = change.applied_to(source);
        RC_ASSERT(mutant != source);
        RC_ASSERT(std::ranges::count(mutant, '\n') == std::ranges::count(source, '\n'));
    }
}

TEST(Mutation, ChoosesFromEveryRuleAndOnlyAddsAsTheLimitGrows) {
    std::string source = "long long total; void f() {";
    for (int line = 0; line < 20; ++line) source += "if (a < 1) b = 2;\n";
    const std::vector<Mutation> all = mutations_of(source + "}");
    std::set<std::pair<std::size_t, std::string>> before;
    for (std::size_t most = 0; most <= all.size() + 1; ++most) {
        std::set<std::pair<std::size_t, std::string>> chosen;
        for (const Mutation& change : choose(all, most)) chosen.emplace(change.offset, change.replacement);
        ASSERT_EQ(chosen.size(), std::min(most, all.size()));
        ASSERT_TRUE(std::ranges::includes(chosen, before));
        before = chosen;
    }
    std::set<Rule> rules;
    for (const Mutation& change : choose(all, 5)) rules.insert(change.rule);
    EXPECT_THAT(rules, ElementsAre(Rule::boundary, Rule::wide_type, Rule::statement, Rule::off_by_one, Rule::branch));
}

}  // namespace
}  // namespace gavel::mutation
