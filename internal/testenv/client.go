package testenv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
)

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 32}}

// Vars are a query's variables, or an input object.
type Vars = map[string]any

// Client sends GraphQL with one key.
type Client struct {
	URL string
	Key string
	t   testing.TB
}

// On returns the client for another instance.
func (c *Client) On(e *Env) *Client { return &Client{URL: e.URL + "/graphql", Key: c.Key, t: c.t} }

// Response is a GraphQL response.
type Response struct {
	Status int
	Data   json.RawMessage
	Errors []struct {
		Message    string
		Extensions struct{ Code, Field string }
	}
	t testing.TB
}

// Try sends a query. It may be called from any goroutine.
func (c *Client) Try(query string, vars Vars) (*Response, error) {
	body, err := json.Marshal(Vars{"query": query, "variables": vars})
	if err != nil {
		return nil, err
	}
	return c.Post("application/json", bytes.NewReader(body))
}

// Post sends any body.
func (c *Client) Post(contentType string, body io.Reader) (*Response, error) {
	req, err := http.NewRequestWithContext(c.t.Context(), http.MethodPost, c.URL, body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", contentType)
	req.Header.Set("Authorization", "Bearer "+c.Key)
	resp, err := httpClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	out := &Response{Status: resp.StatusCode, t: c.t}
	return out, json.NewDecoder(resp.Body).Decode(out)
}

// Do sends a query, which may fail.
func (c *Client) Do(query string, vars Vars) *Response {
	c.t.Helper()
	resp, err := c.Try(query, vars)
	Must(c.t, err)
	return resp
}

// Refuses checks that a query fails with the code, and with a message that holds the text.
func (c *Client) Refuses(query, code, text string) {
	c.t.Helper()
	if r := c.Do(query, nil); r.Code() != code || !strings.Contains(r.Errors[0].Message, text) {
		c.t.Fatalf("%s\ngave %+v, want %s with %q", query, r.Errors, code, text)
	}
}

// Query sends a query, which must give no errors.
func (c *Client) Query(query string, vars Vars) *Response {
	c.t.Helper()
	resp := c.Do(query, vars)
	if len(resp.Errors) > 0 {
		c.t.Fatalf("%s\nfailed: %+v", query, resp.Errors)
	}
	return resp
}

// Code returns the code of the first error, or "".
func (r *Response) Code() string {
	if len(r.Errors) == 0 {
		return ""
	}
	return r.Errors[0].Extensions.Code
}

// Get returns the value at a path such as "rankings.entries.0.rank". A * maps over a list.
func (r *Response) Get(path string) any {
	r.t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(r.Data))
	decoder.UseNumber()
	var data any
	Must(r.t, decoder.Decode(&data))
	value, err := descend(data, strings.Split(path, "."))
	if err != nil {
		r.t.Fatalf("%s: %v in %s", path, err, r.Data)
	}
	return value
}

// Text returns the value at a path as fmt prints it: a list as [a b], and null as <nil>.
func (r *Response) Text(path string) string {
	r.t.Helper()
	return fmt.Sprint(r.Get(path))
}

// Into decodes the value at a path.
func (r *Response) Into(path string, into any) {
	r.t.Helper()
	value, err := json.Marshal(r.Get(path))
	Must(r.t, err)
	Must(r.t, json.Unmarshal(value, into))
}

func descend(value any, path []string) (any, error) {
	if len(path) == 0 || value == nil {
		return value, nil
	}
	switch value := value.(type) {
	case map[string]any:
		if next, ok := value[path[0]]; ok {
			return descend(next, path[1:])
		}
	case []any:
		if i, err := strconv.Atoi(path[0]); err == nil && i < len(value) {
			return descend(value[i], path[1:])
		} else if path[0] == "*" {
			mapped := make([]any, len(value))
			for i, item := range value {
				mapped[i], err = descend(item, path[1:])
				if err != nil {
					return nil, err
				}
			}
			return mapped, nil
		}
	}
	return nil, fmt.Errorf("no %s", path[0])
}
