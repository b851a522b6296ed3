#include "bridge/web/refusal_page.hpp"

namespace ajeeb::web {
namespace {

constexpr const char* page_head = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ajeeb</title>
<style>
  :root { color-scheme: light dark; font: 18px/1.4 system-ui, sans-serif }
  body { max-width: 24em; margin: auto; padding: 0 1em 1em }
  h1 { font: 600 1.5rem Georgia, serif }
  code { white-space: nowrap }
  form { display: grid; gap: 8px }
  input, button { min-width: 0; min-height: 44px; padding: 0 12px; font: inherit }
  button { border: 0; border-radius: 8px; background: #1f6f68; color: #fff }
</style>
<h1>Ajeeb</h1>
)";

constexpr const char* token_form = R"(<form action="/">
  <label for="token">Token</label>
  <input id="token" name="token" required autofocus
         pattern="[\w\-]+" title="Letters, digits, - and _, with no spaces"
         autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false">
  <button>Open Ajeeb</button>
</form>
<p>Ask the person who started Ajeeb. The token is set in its configuration file, or with <code>--token</code>.</p>
)";

}  // namespace

bool wants_page(const net::HttpRequest& request) {
  return request.header("accept").find("text/html") != std::string::npos;
}

net::HttpResponse refusal_page(unsigned status, const std::string& content) {
  return {status,
          page_head + content,
          {{"Content-Type", "text/html; charset=utf-8"},
           {"Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'self'; "
            "frame-ancestors 'none'"}}};
}

net::HttpResponse token_page(bool after_wrong_token) {
  const std::string cause = after_wrong_token
                                ? "<p role=\"alert\"><b>That token is wrong. Try again.</b></p>\n"
                                : "<p>This page needs a token.</p>\n";
  return refusal_page(401, cause + token_form);
}

}  // namespace ajeeb::web
