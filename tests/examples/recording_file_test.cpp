#include <archive.h>
#include <archive_entry.h>

#include <bit>
#include <hooke/io/utf8.hpp>
#include <hooke/recording/files.hpp>

#include "measure/reading.hpp"
#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "support/scratch_directory.hpp"
#include "support/workbook.hpp"

namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

std::string zipped(const Files& files) {
  std::string bytes(100'000, '\0');
  std::size_t used = 0;
  archive* zip = archive_write_new();
  archive_write_set_format_zip(zip);
  archive_write_open_memory(zip, bytes.data(), bytes.size(), &used);
  for (const auto& [name, text] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, std::ssize(text));
    archive_write_header(zip, entry);
    archive_write_data(zip, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(zip);
  return bytes.substr(0, used);
}

hooke::recording::Recording opened(const std::string& bytes) {
  const support::ScratchDirectory scratch;
  scratch.write("run", bytes);
  return hooke::recording::open_recording(scratch / "run");
}

bool refused_with(const std::string& bytes, const std::string& words) {
  const std::string message = support::refusal([&] { return opened(bytes); });
  UNSCOPED_INFO(message);
  return message.find("run: ") != std::string::npos && message.find(words) != std::string::npos;
}

Files paused_export() {
  return {{"Accelerometer.csv", "Time (s),X (m/s^2),Y (m/s^2),Z (m/s^2)\n0,0,9.8,0\n2,0,9.7,0\n"},
          {"Autocorrelation.csv", "Time shift (s),Autocorrelation\n0,1\n1,2\n"},
          {"Gyroscope.csv", "Time (s),Gyroscope y (rad/s)\n0.5,1\n2.5,2\n"},
          {"meta/time.csv",
           "\"event\";\"experiment time\";\"system time\"\n\"START\";0,0E0;1700000000,5\n"
           "\"PAUSE\";1,5E0;1700000002,0\n\"START\";1,5E0;1700000060,0\n"}};
}

}  // namespace

TEST_CASE("a zip and its folder give each sensor and the pauses", "[recording]") {
  const support::ScratchDirectory scratch;
  std::filesystem::create_directories(scratch / "run/meta");
  for (const auto& [name, text] : paused_export()) scratch.write("run/" + name, text);
  for (const auto& recording :
       {hooke::recording::open_recording(scratch / "run"), opened(zipped(paused_export()))}) {
    REQUIRE(recording.channels.size() == 2);
    CHECK(recording.channels[0].times == std::vector{0.0, 2.0});
    CHECK(recording.channels[1].times == std::vector{0.5, 2.5});
    CHECK(recording.pauses == std::vector{1.5});
  }
  CHECK(hooke::recording::open_recording(scratch / "run/Gyroscope.csv").pauses == std::vector{1.5});
  CHECK(hooke::recording::open_recording(scratch / "run",
                                         {.sensor = hooke::recording::Sensor::gyroscope})
            .channels.size() == 1);
}

TEST_CASE("Sensor Logger's accelerations from an iPhone are turned round", "[recording]") {
  const auto table = [](const std::string& y) {
    return "time,seconds_elapsed,z,y,x\n1700000000000000000,0.25,0,0.5,2\n1700000000250000000,0.5,"
           "0," +
           y + ",-2\n";
  };
  for (const auto& [notes, sign] :
       {std::pair("ios,false", -1), {"ios,true", 1}, {"android,false", 1}}) {
    const auto recording =
        opened(zipped({{"Accelerometer.csv", table("-0.5")},
                       {"AccelerometerUncalibrated.csv", table("1")},
                       {"Gravity.csv", table("9.8")},
                       {"Gyroscope.csv", table("3")},
                       {"Metadata.csv", std::string("platform,standardisation\n") + notes}}));
    REQUIRE(recording.channels.size() == 3);
    CHECK_THAT(recording.channels[0].values[1].y,
               WithinAbs(9.3 * sign, 1e-12));  // with its gravity
    CHECK(recording.channels[1].sensor == hooke::recording::Sensor::linear_acceleration);
    CHECK(recording.channels[1].times == std::vector{0.25, 0.5});
    CHECK(recording.channels[1].values[0].x == 2 * sign);
    CHECK(recording.channels[2].values[0].x == 2);
  }
}

TEST_CASE("Sensor Logger's JSON is read, and its metadata turn no other app's signs",
          "[recording]") {
  const auto logged = opened(R"([{"sensor": "Accelerometer", "seconds_elapsed": "0", "y": "1"},
      {"sensor": "Metadata", "platform": "ios", "standardisation": false},
      {"sensor": "Accelerometer", "seconds_elapsed": 0.5, "y": 1.25}])");
  CHECK(logged.channels.at(0).sensor == hooke::recording::Sensor::linear_acceleration);
  CHECK(logged.channels.at(0).values.at(1).y == -1.25);
  CHECK(refused_with(R"([{"sensor": "Gyroscope", "x": )", "cut short"));
  const auto other =
      opened(zipped({paused_export()[0], {"Metadata.csv", "platform,version\nios,3"}}));
  CHECK(other.channels.at(0).values.at(0).y == 9.8);
}

TEST_CASE("UTF-16 and Windows-1252 are read, alone or in a zip", "[recording]") {
  const std::string western =
      "t (s),Acceleration y (m/s\xB2),wz (\xB0/s)\r\n0,9.5,0\r\n1,10,180\r\n";
  std::string little;
  std::string big;
  for (const char c : western) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& bytes : {western, little, big, "\xFF\xFE" + little, "\xFE\xFF" + big}) {
    for (const auto& recording : {opened(bytes), opened(zipped({{"a.csv", bytes}}))}) {
      CHECK(recording.channels.at(0).values.at(1).y == 10);
      CHECK_THAT(recording.channels.at(1).values.at(1).z, WithinRel(hooke::pi, 1e-15));
    }
  }
  CHECK(hooke::to_utf8("\x80\x81!") == "€\uFFFD!");
  CHECK(hooke::to_utf8({"\xFF\xFE\x3D\xD8\x00\xDE\x00\xDE!\0?", 11}) == "\U0001F600\uFFFD!");
}

TEST_CASE("names with accents keep a zip's pauses", "[recording]") {
  Files files = paused_export();
  for (auto& [name, text] : files) name.insert(0, "Aceleraci??n/");
  std::string bytes = zipped(files);
  for (std::size_t at = 0; (at = bytes.find("Aceleraci??n/", at)) != std::string::npos;) {
    // The flag that the name is UTF-8 is in the local header, or else in the central one.
    bytes[bytes.compare(at - 30, 4, "PK\3\4") == 0 ? at - 23 : at - 37] |= 8;
    bytes.replace(at + 9, 2, "ó");
  }
  CHECK(opened(bytes).pauses == std::vector{1.5});
}

TEST_CASE("an .xlsx is read with shared, inline and missing cells", "[recording]") {
  const auto recording = opened(zipped(
      {{"xl/workbook.xml", R"(<workbook><sheets><sheet name="Raw" r:id="a"/></sheets></workbook>)"},
       {"xl/_rels/workbook.xml.rels",
        R"(<R><Relationship Id="a" Target="./worksheets/s.xml"/></R>)"},
       {"xl/sharedStrings.xml",
        "<sst><si><r><t>Time</t></r><r><t> (ms)</t></r><rPh><t>(s)</t></rPh></si></sst>"},
       {"xl/worksheets/s.xml",
        R"(<worksheet><sheetData><row r="2"><c r="A2" t="s"><v>0</v></c>
           <c r="C2" t="inlineStr"><is><t>Gyroscope z</t></is></c></row>
           <row><c><v>0</v></c><c/><c><v>1.5</v></c></row>
           <row r="5"><c r="A5"><v>500</v></c><c r="C5"><f>1+1</f><v>2</v></c></row>
           </sheetData></worksheet>)"}}));
  CHECK(recording.channels.at(0).times == std::vector{0.0, 0.5});
  CHECK(recording.channels.at(0).values.at(1).z == 2);
}

TEST_CASE("an .xls is read with every kind of number, and strings that are empty or continued",
          "[recording]") {
  const auto bytes = support::little_endian;
  const auto record = support::xls_record;
  const auto cell = [&](unsigned row, unsigned column) { return bytes(row, 2) + bytes(column, 4); };
  const std::string begin = record(0x809, bytes(0x600, 16));
  const std::string end = record(0x0A, "");
  const auto globals = [&](std::size_t place) {
    return begin + record(0x85, bytes(place, 6) + bytes(3, 2) + "Raw") +
           record(0xFC, bytes(2, 4) + bytes(2, 4) + bytes(0, 3) + bytes(4, 3) + "Ti") +
           record(0x3C, "\1" + bytes('m', 2) + bytes('e', 2)) + end;
  };
  const std::string file = support::xls_file(
      globals(globals(0).size()) + begin + record(0xFD, cell(0, 0) + bytes(1, 4)) +
      record(0x204, cell(0, 1) + bytes(6, 3) + "gyro y") +
      record(0x203, cell(1, 0) + bytes(std::bit_cast<std::uint64_t>(0.125), 8)) +
      record(0x27E, cell(1, 1) + bytes(0x3FF80000, 4)) +
      record(0xBD, cell(2, 0) + bytes(25 * 4 + 3, 6) + bytes(0xFFFFFFF6, 4) + bytes(1, 2)) + end);
  const hooke::recording::Channel channel = opened(file).channels.at(0);
  CHECK(channel.times == std::vector{0.125, 0.25});
  CHECK(channel.values.at(0).y == 1.5);
  CHECK(channel.values.at(1).y == -3);
  CHECK(refused_with(file.substr(0, 2000), "cut short"));
}

TEST_CASE("a file that is no recording is refused by name", "[recording]") {
  const Files files = paused_export();
  CHECK(refused_with(files[1].second, "not sensor data"));
  CHECK(refused_with(zipped(files).substr(0, 300), "the zip is damaged"));
  CHECK(refused_with(zipped({{"data/index.csv", "t,t.bin,9"}}), "Export data"));
  CHECK(refused_with(zipped({{"photo.jpg", "?"}}), "no table"));
  CHECK(refused_with(zipped({files[2], {"Copy.csv", files[2].second}}), "both hold gyroscope"));
  CHECK(refused_with(zipped({{"a.csv", files[2].second + "3,x\n"}}), "in 'a.csv', line 4"));

  std::string huge = zipped({files[2]});
  for (const std::size_t stated_size : {std::size_t{22}, huge.find("PK\1\2") + 24}) {
    huge.replace(stated_size, 4, support::little_endian(2'000'000'000, 4));
  }
  CHECK(refused_with(huge, "1 GB"));
}

TEST_CASE("the flags of a recording become its options", "[recording]") {
  CHECK(app::recording_flags().at(1).key == "sensor");
  const auto options =
      app::read_options({{{"time_unit", "ms"}, {"x_column", "3"}, {"json", ""}}, {}});
  CHECK(options.time_unit == hooke::recording::ReadOptions::TimeUnit::ms);
  CHECK(options.x_column == 3);
}

TEST_CASE("the programs word the library's keys as flags", "[recording]") {
  CHECK(app::with_flag_names("'`a`' has no time; give `time_column`, or use `measure`") ==
        "'`a`' has no time; give --time-column, or use hooke-measure");
}

TEST_CASE("each export in a zip keeps its own pauses", "[recording]") {
  Files files{{"ben/Accelerometer.csv", paused_export()[0].second}};
  for (const auto& [name, text] : paused_export()) files.emplace_back("anna/" + name, text);
  const support::ScratchDirectory scratch;
  scratch.write("class.zip", zipped(files));
  const auto runs = recordings_of(hooke::recording::open_dataset(scratch / "class.zip"));
  REQUIRE(runs.size() == 2);
  CHECK((runs[0].run == "anna/" && runs[0].channels.size() == 2 &&
         runs[0].pauses == std::vector{1.5}));
  CHECK((runs[1].run == "ben/Accelerometer.csv" && runs[1].pauses.empty()));
}

TEST_CASE("an iPhone's raw and wrist streams are in g, unless they are standardised",
          "[recording]") {
  for (const auto& [notes, scale] : {std::pair("ios,false", -9.80665), {"ios,true", 1.0}}) {
    for (const auto& [name, columns] :
         {std::pair("AccelerometerUncalibrated.csv", "z,y,x"),
          {"WristMotion.csv", "accelerationZ,accelerationY,accelerationX"}}) {
      const auto recording = opened(
          zipped({{name, std::string("seconds_elapsed,") + columns + "\n0,0,1,0\n1,0,-1,0\n"},
                  {"Metadata.csv", std::string("platform,standardisation\n") + notes}}));
      CHECK(recording.channels.at(0).values.at(0).y == scale);
    }
  }
}

TEST_CASE("a workbook's styles say which cells are times, and its errors are reported",
          "[recording]") {
  const auto cell = [](const std::string& attributes, const std::string& value) {
    return "<c " + attributes + "><v>" + value + "</v></c>";
  };
  const std::string xlsx = zipped(
      {{"xl/workbook.xml", R"(<workbook><sheet name="a" id="1"/></workbook>)"},
       {"xl/_rels/workbook.xml.rels",
        R"(<a><b Id="1" Target="s.xml"/><b Id="2" Type="x/sharedStrings" Target="Words.xml"/></a>)"},
       {"xl/Words.xml", "<sst><si><t>Time (s)</t></si><si><t>x (m)</t></si></sst>"},
       {"xl/styles.xml",
        R"(<a><numFmt numFmtId="164" formatCode="[h]:mm:ss.00"/><numFmt numFmtId="165" formatCode="0.0&quot;ss&quot;"/>)"
        R"(<cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs><xf numFmtId="165"/><xf numFmtId="164"/></cellXfs></a>)"},
       {"xl/s.xml", "<a><row>" + cell("t='s'", "0") + cell("t='s'", "1") + "</row><row>" +
                        cell("s='1'", "0") + cell("", "1") + "</row><row>" +
                        cell("s='1'", "0.0005") + cell("t='e'", "#DIV/0!") + "</row><row>" +
                        cell("s='1'", "0.001") + cell("", "2") + "</row></a>"}});

  using support::little_endian;
  using support::xls_record;
  const auto place = [](unsigned row, unsigned column, unsigned style) {
    return little_endian(row, 2) + little_endian(column, 2) + little_endian(style, 2);
  };
  const auto number = [&](unsigned row, unsigned column, double value) {
    return xls_record(0x203, place(row, column, 1 - column) +
                                 little_endian(std::bit_cast<std::uint64_t>(value), 8));
  };
  const auto label = [&](unsigned column, const std::string& words) {
    return xls_record(0x204, place(0, column, 0) + little_endian(words.size(), 3) + words);
  };
  const auto book = [&](std::size_t sheet) {
    return xls_record(0x809, "") + xls_record(0xE0, little_endian(0, 4)) +
           xls_record(0xE0, little_endian(47U << 16U, 4)) +
           xls_record(0x85, little_endian(sheet, 6) + little_endian(1, 2) + "a") +
           xls_record(0x0A, "");
  };
  const std::string xls = support::xls_file(
      book(book(0).size()) + xls_record(0x809, "") + label(0, "Time (s)") + label(1, "x (m)") +
      number(1, 0, 0) + number(1, 1, 1) + number(2, 0, 0.0005) +
      xls_record(0x06, place(2, 1, 0) + little_endian(0xFFFF000000070002, 8)) +
      number(3, 0, 0.001) + number(3, 1, 2) + xls_record(0x0A, ""));

  const support::ScratchDirectory scratch;
  for (const std::string& bytes : {xlsx, xls}) {
    scratch.write("book", bytes);
    const auto trace = hooke::recording::open_dataset(scratch / "book").traces.at(0);
    CHECK(trace.values == std::vector{1.0, 2.0});
    CHECK_THAT(trace.times.at(1), WithinAbs(86.4, 1e-9));
    CHECK(trace.warnings.at(0).code == "error_cells");
  }
}

TEST_CASE("a program's project file is told to export", "[recording]") {
  CHECK(refused_with("<?xml version=\"1.0\"?>\n<object/>", "export the data"));
  const support::ScratchDirectory scratch;
  scratch.write("run.labx", zipped({{"data.xml", "<a/>"}}));
  CHECK_THAT(support::refusal([&] { return hooke::recording::open_dataset(scratch / "run.labx"); }),
             ContainsSubstring("export the data"));
}
