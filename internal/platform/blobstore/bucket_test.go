package blobstore_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shelfrank/shelfrank/internal/platform/blobstore"
)

const assumedRole = `<%[1]sResponse><%[1]sResult><Credentials><AccessKeyId>assumed</AccessKeyId><SecretAccessKey>secret</SecretAccessKey>
	<SessionToken>token</SessionToken><Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></%[1]sResult></%[1]sResponse>`

var signer = regexp.MustCompile(`Credential=([^/]*)/\d+/([^/]*)/`)

// recorder stands in for S3 and STS. It describes each request by the parts that a URL's parameters decide.
type recorder struct {
	mu       sync.Mutex
	requests []string
}

func (rec *recorder) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	parts := []string{r.Method, r.URL.Path}
	action := r.PostFormValue("Action")
	_, _ = io.Copy(io.Discard, r.Body)
	if action != "" {
		r.PostForm.Del("Version")
		parts = []string{r.PostForm.Encode()}
		fmt.Fprintf(w, assumedRole, action)
	} else if r.URL.Query().Has("uploads") {
		fmt.Fprint(w, "<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>")
	} else if r.Method == http.MethodPost {
		fmt.Fprint(w, "<CompleteMultipartUploadResult></CompleteMultipartUploadResult>")
	}
	if m := signer.FindStringSubmatch(r.Header.Get("Authorization")); m != nil {
		parts = append(parts, m[1]+"@"+m[2])
	}
	for _, header := range []string{"X-Amz-Server-Side-Encryption", "X-Amz-Server-Side-Encryption-Aws-Kms-Key-Id"} {
		parts = append(parts, r.Header.Values(header)...)
	}
	if strings.Contains(strings.ToLower(fmt.Sprint(r.Header)), "checksum") {
		parts = append(parts, "checksum")
	}
	rec.mu.Lock()
	defer rec.mu.Unlock()
	rec.requests = append(rec.requests, strings.Join(parts, " "))
}

func TestWhatTheParametersOfAnS3URLDo(t *testing.T) {
	useTestKeys(t)
	dir := t.TempDir()
	for name, content := range map[string]string{
		"token":  "from-file",
		"config": "[profile shop]\nregion=eu-north-1\naws_access_key_id=profile-access\naws_secret_access_key=secret\nrequest_checksum_calculation=when_supported",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("AWS_CONFIG_FILE", filepath.Join(dir, "config"))
	t.Setenv("AWS_REGION", "")
	const (
		usual  = "?endpoint=SERVER&region=r&use_path_style=true"
		signed = "PUT /b/k test-access@r"
	)
	for _, c := range []struct {
		url, variable, want string
		size                int
	}{
		{url: usual, want: signed},
		{url: usual + "&awssdk=v2&rate_limiter_capacity=9&dualstack=false&fips=false&accelerate=false&disable_https=true", want: signed},
		{url: "/a/path/means/nothing" + usual, want: signed},
		{url: "?endpoint=SERVER&region=r&s3ForcePathStyle=1", want: signed},
		{url: "?endpoint=SERVER&region=r&hostname_immutable=true", want: signed},
		{url: "?region=r&use_path_style=true", want: signed},
		{url: "?endpoint=SERVER/s3&region=r&use_path_style=true", want: "PUT /s3/b/k test-access@r"},
		{url: usual + "&prefix=shop/", want: "PUT /b/shop/k test-access@r"},
		{url: usual + "&prefix=shop-", want: "PUT /b/shop-k test-access@r"},
		{url: usual + "&prefix=/a//", want: "PUT /b//a//k test-access@r"},
		{url: usual + "&prefix=../%09__0x2f__/", want: "PUT /b/..__0x2f____0x9____0x5f___0x2f__/k test-access@r"},
		{url: usual + "&anonymous=true", want: "PUT /b/k"},
		{url: usual + "&ssetype=aes256", want: signed + " AES256"},
		{url: usual + "&ssetype=aws:kms&kmskeyid=mine", want: signed + " aws:kms mine"},
		{url: usual + "&request_checksum_calculation=WHEN_SUPPORTED&response_checksum_validation=when_required", want: signed + " checksum"},
		{url: usual, variable: "AWS_REQUEST_CHECKSUM_CALCULATION=when_supported", want: signed + " checksum"},
		{url: "?endpoint=SERVER&use_path_style=true&profile=shop", want: "PUT /b/k profile-access@eu-north-1 checksum"},
		{url: usual, size: 17 << 20, want: "POST /b/k test-access@r; " + signed + "; POST /b/k test-access@r"},
		{
			url:  usual + "&role=arn:r&role_session_name=me&role_external_id=x&role_duration=1h",
			want: "Action=AssumeRole&DurationSeconds=3600&ExternalId=x&RoleArn=arn%3Ar&RoleSessionName=me test-access@r; PUT /b/k assumed@r",
		},
		{
			url:  usual + "&role=arn:r&role_session_name=me&web_identity_token_file=" + filepath.Join(dir, "token"),
			want: "Action=AssumeRoleWithWebIdentity&RoleArn=arn%3Ar&RoleSessionName=me&WebIdentityToken=from-file; PUT /b/k assumed@r",
		},
	} {
		t.Run(cmp.Or(c.variable, c.url), func(t *testing.T) {
			rec := &recorder{}
			server := httptest.NewServer(rec)
			defer server.Close()
			// Whatever the URL leaves to the SDK goes to the same server.
			t.Setenv("AWS_ENDPOINT_URL", server.URL)
			if name, value, set := strings.Cut(c.variable, "="); set {
				t.Setenv(name, value)
			}
			blobs, err := blobstore.Open(t.Context(), "s3://b"+strings.Replace(c.url, "SERVER", server.URL, 1))
			if err == nil {
				err = blobs.Put(t.Context(), "k", "image/png", strings.NewReader(strings.Repeat("x", c.size+1)))
			}
			if got := strings.Join(slices.Compact(rec.requests), "; "); err != nil || got != c.want {
				t.Errorf("got  %s (%v)\nwant %s", got, err, c.want)
			}
		})
	}
}

func TestParametersThatAreRefused(t *testing.T) {
	useTestKeys(t)
	for query, want := range map[string]string{
		"regoin=r":                   `no parameter "regoin"`,
		"key=one":                    `no parameter "key"`,
		"use_path_style=yes":         "use_path_style must be true or false",
		"ssetype=des":                "ssetype must be one of aes256, ",
		"role=admin":                 "role must be the ARN",
		"role_session_name=me":       "role must be the ARN",
		"role=arn:r&anonymous=true":  "does not go with anonymous",
		"role=arn:r&role_duration=1": "role_duration must be a time",
	} {
		if _, err := blobstore.Open(t.Context(), "s3://b?"+query); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", query, err, want)
		}
	}
}

// openAt returns a bucket whose requests go to the handler.
func openAt(t *testing.T, handler http.HandlerFunc) *blobstore.Store {
	useTestKeys(t)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	blobs, err := blobstore.Open(t.Context(), "s3://b?region=r&use_path_style=true&endpoint="+server.URL)
	if err != nil {
		t.Fatal(err)
	}
	return blobs
}

func TestAcceptEncodingIsSentButNotSigned(t *testing.T) {
	var methods []string
	blobs := openAt(t, func(_ http.ResponseWriter, r *http.Request) {
		methods = append(methods, r.Method)
		signed := r.Header.Get("Authorization")
		if !strings.Contains(signed, "SignedHeaders=") || strings.Contains(signed, "accept-encoding") || r.Header.Get("Accept-Encoding") != "identity" {
			t.Errorf("%s accepts %q, and is signed as %s", r.Method, r.Header.Get("Accept-Encoding"), signed)
		}
	})
	blob, err := blobs.Open(t.Context(), "k")
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(blob.Close(), blobs.Put(t.Context(), "k", "image/png", strings.NewReader("x")), blobs.Delete(t.Context(), "k"), blobs.DeleteAll(t.Context(), "k/"))
	if err != nil || fmt.Sprint(methods) != "[GET PUT DELETE GET]" {
		t.Errorf("the requests were %v: %v", methods, err)
	}
}

func TestAMissingBucketIsNoMissingObject(t *testing.T) {
	for code, isMissing := range map[string]bool{"NoSuchKey": true, "NoSuchBucket": false} {
		blobs := openAt(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprintf(w, "<Error><Code>%s</Code></Error>", code)
		})
		if _, err := blobs.Open(t.Context(), "k"); err == nil || blobstore.Missing(err) != isMissing {
			t.Errorf("with %s, reading gave %v", code, err)
		}
		if err := blobs.Delete(t.Context(), "k"); (err == nil) != isMissing {
			t.Errorf("with %s, deleting gave %v", code, err)
		}
	}
}
