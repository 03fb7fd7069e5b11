// Package tests checks the built files in Chromium.
package tests

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/plinth-ecs/plinth/tests/browser"
)

// site is what `make site` builds: the pages, with the package's files under plinth/.
const site = "../.cache/site"

const blankPage = `<!doctype html>
<title>Blank</title>
<script type="importmap">{ "imports": {
	"plinth-ecs": "/plinth/index.js",
	"plinth-ecs/storage": "/plinth/storage/index.js",
	"idb": "/idb/index.js"
} }</script>`

var chromium *browser.Browser

// Servers keep their ports to the end of the run. A test that got a used port would find another's storage there.
var stopServers []func()

func TestMain(m *testing.M) {
	var err error
	if chromium, err = browser.Launch(); err != nil {
		log.Fatal(err)
	}
	m.Run()
	chromium.Close()
	for _, stop := range stopServers {
		stop()
	}
}

// routes replace or add to the site's files, by path.
type routes map[string]http.HandlerFunc

// open serves the site to one test and loads a path. At /blank is an empty page that can import "plinth-ecs".
func open(t *testing.T, path string, extra routes) *browser.Page {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(site)))
	mux.Handle("/blank", respond("text/html", blankPage))
	for pattern, handler := range extra {
		mux.Handle(pattern, handler)
	}
	server := httptest.NewServer(mux)
	stopServers = append(stopServers, server.Close)
	return chromium.Open(t, server.URL+path)
}

func respond(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, body)
	}
}
