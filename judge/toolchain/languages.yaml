# The built-in languages. docs/reference/languages.md explains the fields, and how a host changes or adds to them.

c:
  name: C
  extensions: [c]
  syntax: cpp
  compile: gcc -std=gnu17 -O2 -pipe -static -fmax-errors=20 -DONLINE_JUDGE {linker} -o .program -x c {sources} -lm
  debug: >-
    gcc -std=gnu17 -g1 -pipe -no-pie -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
    -DONLINE_JUDGE {linker} -o .program -x c {sources} -lm
  standalone: true
  any_encoding: true
  package: gcc
  hello: |
    #include <stdio.h>
    int main(void) { puts("hello"); }

cpp:
  name: C++
  extensions: [cpp, cc, cxx, c++, C]
  syntax: cpp
  tries: [cpp20, cpp17, cpp14]

cpp20:
  name: C++20
  code: cpp
  extensions: [cpp, cc, cxx, c++, C]
  syntax: cpp
  compile: g++ {flags} -O2 -pipe -static -fmax-errors=20 -DONLINE_JUDGE {linker} -o .program -x c++ {sources}
  debug: >-
    g++ {flags} -g1 -pipe -no-pie -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
    -D_GLIBCXX_DEBUG -DONLINE_JUDGE {linker} -o .program -x c++ {sources}
  flags: -std=gnu++20
  header: bits/stdc++.h
  standalone: true
  any_encoding: true
  out_of_memory: ["std::bad_alloc"]
  package: g++
  hello: |
    #include <cstdio>
    int main() { std::puts("hello"); }

cpp14: {like: cpp20, name: C++14, flags: -std=gnu++14}
cpp17: {like: cpp20, name: C++17, flags: -std=gnu++17}
cpp23: {like: cpp20, name: C++23, flags: -std=gnu++2b}

cppgmp:
  like: cpp20
  name: C++20 with GMP
  code: cppgmp
  compile: >-
    g++ {flags} -O2 -pipe -static -fmax-errors=20 -DONLINE_JUDGE {linker} -o .program -x c++ {sources} -lgmpxx -lgmp
  debug: >-
    g++ {flags} -g1 -pipe -no-pie -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
    -D_GLIBCXX_DEBUG -DONLINE_JUDGE {linker} -o .program -x c++ {sources} -lgmpxx -lgmp
  needs: gmp
  out_of_memory: ["std::bad_alloc", "GNU MP: Cannot"]
  hello: |
    #include <gmp.h>
    int main() { gmp_printf("hello\n"); }

python3:
  name: Python 3
  extensions: [py, py3]
  syntax: python
  # The module py_compile takes longer to start than most tests to run.
  compile:
    - python3
    - -ISc
    - &check_syntax
      'import sys; sys.tracebacklimit = 0; [compile(open(name, "rb").read(), name, "exec") for name in sys.argv[1:]]'
    - "{sources}"
  run: python3 -B -s {program}/{entry}
  # NumPy's linear algebra would start a thread, with its buffers, for each of the machine's cores.
  environment: >-
    PYTHONHASHSEED=0 PYTHONINTMAXSTRDIGITS=0 PYTHONUTF8=1 OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 MKL_NUM_THREADS=1
  out_of_memory: [MemoryError]
  package: python3
  hello: print("hello")

pypy3:
  like: python3
  name: PyPy 3
  compile:
    - pypy3
    - -ISc
    - *check_syntax
    - "{sources}"
  run: pypy3 -B -s {program}/{entry}
  # Left alone, PyPy sizes its nursery by the processor's cache, which can be most of the memory limit.
  environment: [PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, PYTHONUTF8=1, PYPY_GC_NURSERY=4MB]
  runtime_memory: 64
  package: pypy3

python3numpy:
  like: python3
  name: Python 3 with NumPy
  code: python3numpy
  needs: numpy
  hello: import numpy; print(numpy.str_("hello"))

# For older packages. Debian no longer has it.
python2:
  name: Python 2
  extensions: [py2, py]
  syntax: python
  compile: python2 -E -m py_compile {sources}
  run: python2 -B -s {program}/{entry}
  environment: [PYTHONIOENCODING=utf-8]
  any_encoding: true
  out_of_memory: [MemoryError]
  hello: print "hello"

java:
  name: Java
  extensions: [java]
  syntax: java
  compile: >-
    javac -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-Xss64m
    -J-XX:SharedArchiveFile={prebuilt}/compiler.jsa -encoding UTF-8 -proc:none -d . {sources}
  run: java @{prebuilt}/options {flags} -cp {program} {entry}
  # Class-data archives of the JDK's own classes: those that its own archive has, and those that this program loads.
  # A JVM that cannot use an archive must not say so on standard output.
  prebuild: |
    cat > /tmp/Usual.java <<'END'
    import java.io.*;
    import java.math.*;
    import java.util.*;
    import java.util.stream.*;
    public class Usual {
        public static void main(String[] arguments) throws Exception {
            Scanner in = new Scanner(new ByteArrayInputStream("1 2 3.5 a\n".getBytes()));
            String line = in.nextInt() + " " + in.nextLong() + " " + in.nextDouble() + in.next() + in.nextLine();
            StringTokenizer words = new StringTokenizer(new BufferedReader(new StringReader(line)).readLine());
            List<Integer> list = Arrays.stream("2 1".split("\\s+")).map(Integer::valueOf).collect(Collectors.toList());
            list.sort(Comparator.comparingInt(number -> -number));
            Map<Object, Long> map = new TreeMap<>();
            map.merge(new PriorityQueue<>(new LinkedList<>(new TreeSet<>(list))).poll(), 1L, Long::sum);
            long[] numbers = IntStream.range(0, 99).mapToLong(number -> -number).sorted().toArray();
            PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
            out.printf("%d %.3f %s%n", numbers[0], 0.5, new BigInteger(words.nextToken()).pow(99) + " " + map);
            out.println(new StreamTokenizer(new InputStreamReader(System.in)).nextToken() + new Random(1).nextInt());
            out.close();
        }
    }
    END
    javac -J-XX:DumpLoadedClassList=/tmp/compiler.list -encoding UTF-8 -proc:none -d /tmp /tmp/Usual.java
    java -XX:DumpLoadedClassList=/tmp/program.list -XX:+UseSerialGC -Dfile.encoding=UTF-8 -cp /tmp Usual
    for name in compiler program; do
        sed 's/ id: .*//' "$(dirname "$(readlink -f "$(command -v java)")")/../lib/classlist" /tmp/$name.list > /tmp/list
        java -Xshare:dump -XX:+UseG1GC -XX:SharedClassListFile=/tmp/list -XX:SharedArchiveFile=$name.jsa
    done
    echo '-XX:SharedArchiveFile=/box/prebuilt/program.jsa -Xlog:cds*=off' > options
  # The old generation may grow to the whole limit, so that one array can fill it. It starts small, so that garbage is
  # collected before it counts as memory.
  flags: >-
    -XX:+UseSerialGC -XX:-UsePerfData -Xms{first_heap_mib}m -Xmx{heap_mib}m -Xmn{nursery_mib}m -Xss{stack_kib}k
    -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true
  version: javac -version
  entry: class
  folders: [/etc/java*, /etc/crypto-policies, /usr/share/java]
  runtime_memory: 64
  out_of_memory: [java.lang.OutOfMemoryError]
  package: default-jdk-headless
  hello: |
    public class Hello { public static void main(String[] arguments) { System.out.println("hello"); } }

kotlin:
  like: java
  name: Kotlin
  code: kotlin
  extensions: [kt]
  syntax: kotlin
  compile: >-
    kotlinc -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-XX:SharedArchiveFile={prebuilt}/compiler.jsa
    -include-runtime -d program.jar {sources}
  run: java {flags} -jar {program}/program.jar
  prebuild: |
    cat > /tmp/usual.kt <<'END'
    data class Item(val weight: Long)
    fun main() {
        val items = readLine()!!.split(" ").map { Item(it.toLong()) }.sortedBy { it.weight }
        val sums = LongArray(items.size + 1)
        for (at in items.indices) if (items[at].weight > 0) sums[at + 1] = sums[at] + items[at].weight
        println("${sums.last()}")
    }
    END
    kotlinc -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Xmx1g -J-XX:ArchiveClassesAtExit=compiler.jsa \
        -include-runtime -d /tmp/usual.jar /tmp/usual.kt
  version: kotlinc -version
  entry: file
  folders: [/etc/java*, /etc/crypto-policies, /usr/share/java, /usr/share/maven-repo, /usr/share/kotlin, /opt/kotlinc]
  package: kotlin
  hello: fun main() = println("hello")

rust:
  name: Rust
  extensions: [rs]
  syntax: rust
  compile: >-
    rustc --edition 2021 -O -C target-feature=+crt-static -C strip=debuginfo --cfg ONLINE_JUDGE --crate-name main
    --crate-type bin -o .program ./{entry}
  # Threads get the stack that the main thread has.
  environment: ["RUST_MIN_STACK={stack_bytes}"]
  standalone: true
  out_of_memory: [memory allocation of]
  package: rustc
  hello: fn main() { println!("hello"); }

javascript:
  name: JavaScript
  extensions: [js, mjs, cjs]
  syntax: javascript
  compile: node --check ./{entry}
  # Node queues what it writes to a pipe, and process.exit() would drop the queue.
  run: >-
    node --stack-size={stack_kib} --max-old-space-size={memory_mib}
    --eval process.stdout._handle?.setBlocking(true);require("module").runMain() {program}/{entry}
  folders: [/usr/share/nodejs]
  runtime_memory: 64
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
  package: nodejs
  hello: console.log("hello")

go:
  name: Go
  extensions: [go]
  syntax: go
  compile: go build -pkgdir={prebuilt} -o .program {sources}
  # Since 1.20, Go comes without compiled libraries, and would compile them again for each program.
  prebuild: |
    go install -pkgdir="$PWD" $(go list -e -deps -f '{{if .GoFiles}}{{.ImportPath}}{{end}}' bufio bytes cmp \
        container/heap container/list fmt io/ioutil log maps math/big math/rand regexp runtime/debug slices sort \
        strings time | grep -vx unsafe)
  version: go version
  environment: >-
    CGO_ENABLED=0 GOCACHE=/tmp/go GOTOOLCHAIN=local GODEBUG=installgoroot=all GOMAXPROCS=2 GOMEMLIMIT={memory_mib}MiB
  folders: [/usr/share/go-*, /usr/local/go]
  standalone: true
  out_of_memory: ["out of memory"]
  package: golang-go
  hello: |
    package main
    import "fmt"
    func main() { fmt.Println("hello") }
