#include <cmath>

#include "serve.h"
#include "simulator/serving/requests.h"
#include "simulator/support/text.h"

using namespace roofcast;
using namespace roofcast::testing;

namespace {

std::string text_of(const Trace& trace) {
  std::string text;
  for (const Trace::Request& request : trace.requests) {
    text += fmt::format("{} {} {}", request.arrival_s, request.input_len, request.output_len);
    for (const Media& media : trace.media[request.media].items) text += " " + media.text();
    text += "|";
  }
  return text;
}

}  // namespace

TEST_CASE("a distribution gives NumPy's statistics") {
  Distribution samples;
  for (const double value : {1, 2, 4, 10}) samples.add(value);
  CHECK(samples.mean() == near(4.25, 1e-12));
  CHECK(samples.percentile(50) == 3);
  CHECK(samples.percentile(99) == near(9.82, 1e-12));
  CHECK(samples.deviation() == near(std::sqrt(12.1875), 1e-12));
  CHECK(samples.histogram(3)[0].count == 2);
  Distribution many;
  for (int i = 0; i <= 100'000; ++i) many.add(i * 1e-5);
  CHECK(many.percentile(37) == near(0.37, 0.002));
}

TEST_CASE("gaps have the variance that the burstiness names, and the exact rate") {
  for (const double shape : {0.25, 1.0, 4.0}) {
    const Served served(fmt::format("qwen3-8b request-rate=10 num-prompts=50000 burstiness={}", shape));
    const RequestMix mix(*served.deployment, {}, {}, served.traffic);
    Distribution gaps;
    double last_s = 0;
    for (RequestStream stream(mix, served.traffic, 0); !stream.done();) {
      const double arrival_s = stream.next().arrival_s;
      gaps.add(arrival_s - last_s);
      last_s = arrival_s;
    }
    CHECK(gaps.mean() == near(0.1, 1e-9));
    CHECK(gaps.deviation() == near(0.1 / std::sqrt(shape), 0.03));
  }
}

TEST_CASE("traffic flags are checked, and print as they were given") {
  const FlagValues flags{
      {"request-rate", "2.5"}, {"seed", "3"}, {"max-ttft-ms", "400"}, {"percentile", "95"}};
  CHECK(traffic_flag_values(parse_traffic(flags)) == flags);
  CHECK_FALSE(parse_traffic({{"request-rate", "inf"}}).request_rate);
  for (const Flag& flag : traffic_flags()) {
    for (const char* value : {"-1", "nan", "1e300", ""})
      CHECK_FALSE(input_error([&] { parse_traffic({{flag.name, value}}); }).empty());
  }
}

TEST_CASE("a trace reads the same however it was saved") {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> files{
      {"clean.csv", "arrival_s,input_len,output_len,images\n0,100,20,\n0.5,0,30,640x480;1280x720\n"},
      {"excel.csv",
       "\xEF\xBB\xBFMy trace;;;\r\nArrival_S;Input Len;OUTPUT_LEN;Images\r\n;;;\r\n0;100;20;\r\n"
       "0,5;0;30;\"640X480; 1280 x 720\"\r\n"},
      {"unsorted.tsv",
       "user\ttimestamp_ms\tinput_length\toutput_length\timage\nb\t9500\t0\t30\t640x480 1280x720\n"
       "a\t9000\t100\t20\t\n"},
      {"lines.jsonl",
       "\xEF\xBB\xBF{\"arrival_s\": 0, \"input_len\": 100, \"output_len\": 20}\r\n\r\n"
       R"({"arrival_s": 0.5, "input_len": 0, "output_len": 30, "images": ["640x480", "1280x720"]})"}};
  for (const auto& [name, text] : files) {
    const std::string file = scratch.write(name, text);
    CAPTURE(file);
    CHECK(text_of(load_trace(file)) == "0 100 20|0.5 0 30 640x480 1280x720|");
  }
}

TEST_CASE("a trace's bad row is named by its line") {
  const Scratch scratch;
  const std::string start = "arrival_s,input_len,output_len,images\n0,10,10,\n\n";
  for (const char* row :
       {"1,ten,10,", "-1,10,10,", "1,10,0,", "1,0,5,", "1,10.5,5,", "nan,1,1,", "1,1,1,big", "1,1e12,1,"}) {
    CHECK(input_error([&] { load_trace(scratch.write("t.csv", start + row)); }) == Has{"t.csv:4: "});
  }
  const std::string first = "{\"arrival_s\": 0, \"input_len\": 1, \"output_len\": 1}\n";
  for (const char* row : {"{", "[]", R"({"arrival_s": 1, "input_len": 1})",
                          R"({"arrival_s": 1, "input_len": -4, "output_len": 1})"}) {
    CHECK(input_error([&] { load_trace(scratch.write("t.jsonl", first + row)); }) == Has{"t.jsonl:2: "});
  }
  CHECK(input_error([&] {
          load_trace(scratch.write("t.csv", "arrival_s,input_len,output_len,imags\n0,1,1,\n"));
        }) == Has{"'images'"});
  CHECK(input_error([&] { serve("qwen3-8b trace=" + scratch.write("t.csv", start + "1,1,1,64x64")); }) ==
        Has{"t.csv:4: the request has media"});
}

TEST_CASE("a trace is replayed at its own times, or at another rate") {
  const Scratch scratch;
  const std::string words =
      "qwen3-8b trace=" +
      scratch.write("t.csv", "arrival_s,input_len,output_len\n0,1024,128\n5,9000000,1\n100,1024,128\n");
  const double alone_s = Served("qwen3-8b").estimate().e2e_s;
  const Simulation run = serve(words);
  CHECK(run.tally.rejected == 1);
  CHECK(run.tally.duration_s - 100 == near(alone_s, 0.005));
  CHECK(serve(words + " request-rate=0.04 dp=2").tally.duration_s - 50 == near(alone_s, 0.005));
}
