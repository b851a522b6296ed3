#include "bridge/gui/gui_connection.hpp"

#include "bridge/platform/control_socket.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace ajeeb::gui {
namespace {

/// A GuiConnection whose host is the test.
struct GuiFixture {
  void admit(const platform::ControlListener::Accept& accept) {
    connection = accept({[this](const std::string& line) { answer(host::decode_request(line)); },
                         [](const std::string&) {}});
    connection->write(host::encode(host::Welcome{.daemon = true}));
  }

  void answer(const host::Request& request) {
    if (const auto* const update = std::get_if<host::GameUpdate>(&request))
      beginnings += update->begins ? 'B' : '-';
    if (std::exchange(drops_next, false)) return connection.reset();
    connection->write(host::encode(host::Reply{.done = accepts}));
  }

  void show(bool begins) { gui.show(*games::make_game({}), chess::Color::black, begins); }
  void settle() {
    REQUIRE(loop.run_until([this] { return gui.finished(); }, std::chrono::minutes(1)));
  }

  test::TempFolder files;
  host::StateFolder folder{files / ""};
  platform::EventLoop loop;
  std::string beginnings;  ///< For each update, 'B' if it begins a game.
  bool accepts = true;
  bool drops_next = false;
  std::unique_ptr<platform::Channel> connection;
  platform::ControlListener listener{loop, folder.socket(),
                                     [this](const auto& accept) { admit(accept); }};
  GuiConnection gui{loop, folder, {}, [](const std::string&) {}};
};

TEST_CASE_METHOD(GuiFixture, "The host hears once that a GUI's game begins") {
  for (const bool begins : {true, false, false, true, false}) show(begins);
  settle();
  show(false);
  settle();
  CHECK(beginnings == "B--B--");
}

TEST_CASE_METHOD(GuiFixture, "A game's beginning is told until the host has accepted it") {
  std::string expected = "BB-";
  SECTION("refused") { accepts = false; }
  SECTION("lost") {
    drops_next = true;
    expected = "BB--";
  }
  SECTION("held back") {
    gui.options().apply({"Arm Enabled", "false"});
    expected = "B-";
  }
  show(true);
  settle();
  accepts = true;
  gui.options().apply({"Arm Enabled", "true"});
  show(false);
  show(false);
  settle();
  CHECK(beginnings == expected);
}

}  // namespace
}  // namespace ajeeb::gui
