package faults

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"time"

	. "github.com/shelfrank/shelfrank/internal/testenv"
)

var (
	httpClient = &http.Client{Timeout: time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 16}}
	errDown    = errors.New("the server is down")
)

// ask sends a query with its one field named r, and decodes that field.
func (s *server) ask(key, query string, vars Vars, into any) error {
	body, err := json.Marshal(Vars{"query": query, "variables": vars})
	if err != nil {
		return err
	}
	return s.post(key, "application/json", body, into)
}

// change sends a mutation, which must give no user errors.
func (s *server) change(key, mutation string, vars Vars) error {
	var payload struct{ UserErrors []any }
	if err := s.ask(key, mutation, vars, &payload); err != nil || len(payload.UserErrors) == 0 {
		return err
	}
	return fmt.Errorf("refused: %v", payload.UserErrors)
}

// upload adds an image of the width to a product, and returns its ID.
func (s *server) upload(key, product string, width int) (string, error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	_ = form.WriteField("operations", fmt.Sprintf(`{"variables": {"file": null, "id": %q}, "query":
		"mutation($id: ID!, $file: Upload!) { r: productImageAdd(productId: $id, file: $file) { image { id } userErrors { message } } }"}`, product))
	_ = form.WriteField("map", `{"0": ["variables.file"]}`)
	file, _ := form.CreateFormFile("0", "photo.png")
	if err := errors.Join(png.Encode(file, image.NewGray(image.Rect(0, 0, width, 48))), form.Close()); err != nil {
		return "", err
	}
	var payload struct {
		Image      *struct{ ID string }
		UserErrors []any
	}
	if err := s.post(key, form.FormDataContentType(), body.Bytes(), &payload); err != nil {
		return "", err
	} else if payload.Image == nil {
		return "", fmt.Errorf("refused: %v", payload.UserErrors)
	}
	return payload.Image.ID, nil
}

func (s *server) post(key, contentType string, body []byte, into any) error {
	url := s.url.Load()
	if url == nil {
		return errDown
	}
	req, err := http.NewRequest(http.MethodPost, *url+"/graphql", bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", contentType)
	req.Header.Set("Authorization", "Bearer "+key)
	resp, err := httpClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	var answer struct {
		Data   struct{ R json.RawMessage }
		Errors []any
	}
	if err := json.NewDecoder(resp.Body).Decode(&answer); err != nil || len(answer.Errors) > 0 {
		return errors.Join(err, fmt.Errorf("%s: %v", resp.Status, answer.Errors))
	}
	return json.Unmarshal(answer.Data.R, into)
}

// previewWidth fetches and decodes a whole preview.
func previewWidth(url string) (int, error) {
	resp, err := httpClient.Get(url)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	preview, err := png.Decode(resp.Body)
	if err != nil {
		return 0, fmt.Errorf("%s: %s: %w", url, resp.Status, err)
	}
	_, err = io.Copy(io.Discard, resp.Body)
	return preview.Bounds().Dx(), err
}
