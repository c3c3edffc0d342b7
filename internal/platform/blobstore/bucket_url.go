package blobstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/ratelimit"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/s3/transfermanager/types"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/smithy-go/middleware"
)

// openBucket reads the parameters of an s3:// URL, which have the names and meanings that the Go CDK gives them.
func openBucket(ctx context.Context, name string, query url.Values) (*bucket, error) {
	p := &parameters{values: query}
	b := &bucket{name: name, prefix: escape(p.text("prefix")), kmsKeyID: p.optional("kmskeyid"), encryption: choice(p, "ssetype",
		map[string]types.ServerSideEncryption{
			"aes256": "AES256", "aws:kms": "aws:kms", "aws:kms:dsse": "aws:kms:dsse",
			"aws:fsx": "aws:fsx", "aws:backup": "aws:backup",
		})}
	load, assumeRole, addressing := loadOptions(p), roleOptions(p), addressingOptions(p)
	// This once chose between two versions of the SDK.
	p.text("awssdk")
	if err := p.finish(); err != nil {
		return nil, err
	}
	cfg, err := config.LoadDefaultConfig(ctx, load)
	if err != nil {
		return nil, err
	}
	if assumeRole != nil {
		cfg.Credentials = aws.NewCredentialsCache(assumeRole(sts.NewFromConfig(cfg)))
	}
	b.client = s3.NewFromConfig(cfg, addressing, func(o *s3.Options) {
		// The SDK would print a line for every read from a server that sends no checksums.
		o.DisableLogOutputChecksumValidationSkipped = true
		o.APIOptions = append(o.APIOptions, leaveEncodingUnsigned)
		if endpoint := aws.ToString(o.BaseEndpoint); endpoint != "" && !strings.Contains(endpoint, ".amazonaws.com") {
			spareChecksums(o, cfg)
		}
	})
	return b, nil
}

// leaveEncodingUnsigned has the SDK set Accept-Encoding after it signs a request, and not before. Google Cloud Storage
// rewrites that header, and would then find the signature wrong.
func leaveEncodingUnsigned(stack *middleware.Stack) error {
	setter, err := stack.Finalize.Remove("DisableAcceptEncodingGzip")
	if err != nil {
		return err
	}
	return stack.Finalize.Add(setter, middleware.After)
}

// spareChecksums leaves out the checksums that the SDK adds unasked, which several stores other
// than Amazon's refuse. What the URL, the environment or the profile asks for still holds.
func spareChecksums(o *s3.Options, cfg aws.Config) {
	var request aws.RequestChecksumCalculation
	var response aws.ResponseChecksumValidation
	for _, source := range cfg.ConfigSources {
		switch s := source.(type) {
		case config.LoadOptions:
			request, response = cmp.Or(request, s.RequestChecksumCalculation), cmp.Or(response, s.ResponseChecksumValidation)
		case config.EnvConfig:
			request, response = cmp.Or(request, s.RequestChecksumCalculation), cmp.Or(response, s.ResponseChecksumValidation)
		case config.SharedConfig:
			request, response = cmp.Or(request, s.RequestChecksumCalculation), cmp.Or(response, s.ResponseChecksumValidation)
		}
	}
	o.RequestChecksumCalculation = cmp.Or(request, aws.RequestChecksumCalculationWhenRequired)
	o.ResponseChecksumValidation = cmp.Or(response, aws.ResponseChecksumValidationWhenRequired)
}

func loadOptions(p *parameters) func(*config.LoadOptions) error {
	o := config.LoadOptions{
		Region: p.text("region"), SharedConfigProfile: p.text("profile"),
		RequestChecksumCalculation: choice(p, "request_checksum_calculation", map[string]aws.RequestChecksumCalculation{
			"when_supported": aws.RequestChecksumCalculationWhenSupported, "when_required": aws.RequestChecksumCalculationWhenRequired,
		}),
		ResponseChecksumValidation: choice(p, "response_checksum_validation", map[string]aws.ResponseChecksumValidation{
			"when_supported": aws.ResponseChecksumValidationWhenSupported, "when_required": aws.ResponseChecksumValidationWhenRequired,
		}),
	}
	if p.flag("dualstack") {
		o.UseDualStackEndpoint = aws.DualStackEndpointStateEnabled
	}
	if p.flag("fips") {
		o.UseFIPSEndpoint = aws.FIPSEndpointStateEnabled
	}
	if p.flag("anonymous") {
		o.Credentials = aws.AnonymousCredentials{}
	}
	var limiter retry.RateLimiter = ratelimit.None
	if capacity := p.number("rate_limiter_capacity"); capacity > 0 {
		limiter = ratelimit.NewTokenRateLimit(uint(capacity))
	}
	o.Retryer = func() aws.Retryer {
		return retry.NewStandard(func(s *retry.StandardOptions) { s.RateLimiter = limiter })
	}
	return func(into *config.LoadOptions) error {
		*into = o
		return nil
	}
}

// roleOptions returns nil if no role is to be assumed.
func roleOptions(p *parameters) func(*sts.Client) aws.CredentialsProvider {
	role, session, duration := p.text("role"), p.text("role_session_name"), p.duration("role_duration")
	externalID, tokenFile := p.optional("role_external_id"), p.text("web_identity_token_file")
	switch {
	case role == "" && session == "" && duration == 0 && externalID == nil && tokenFile == "":
		return nil
	case !strings.HasPrefix(role, "arn:"):
		p.refuse(errors.New("role must be the ARN of the role to assume"))
	case p.flag("anonymous") || externalID != nil && tokenFile != "":
		p.refuse(errors.New("role does not go with anonymous, nor role_external_id with web_identity_token_file"))
	}
	return func(client *sts.Client) aws.CredentialsProvider {
		if tokenFile != "" {
			return stscreds.NewWebIdentityRoleProvider(client, role, stscreds.IdentityTokenFile(tokenFile), func(o *stscreds.WebIdentityRoleOptions) {
				o.RoleSessionName, o.Duration = session, duration
			})
		}
		return stscreds.NewAssumeRoleProvider(client, role, func(o *stscreds.AssumeRoleOptions) {
			o.RoleSessionName, o.ExternalID, o.Duration = session, externalID, duration
		})
	}
}

func addressingOptions(p *parameters) func(*s3.Options) {
	endpoint, immutable := p.text("endpoint"), p.flag("hostname_immutable")
	accelerate, plain, pathStyle := p.flag("accelerate"), p.flag("disable_https"), p.flag("use_path_style")
	if p.text("s3ForcePathStyle") != "" {
		pathStyle = p.flag("s3ForcePathStyle")
	}
	return func(o *s3.Options) {
		o.UseAccelerate, o.EndpointOptions.DisableHTTPS, o.UsePathStyle = accelerate, plain, pathStyle
		if endpoint != "" {
			o.BaseEndpoint, o.UsePathStyle = &endpoint, pathStyle || immutable
		}
	}
}

var escapeSequence = regexp.MustCompile(`^__0x[[:xdigit:]]+__`)

// escape spells a prefix as the keys that are already stored have it. A control character, the
// slash of "../" and the start of what looks like an escape each become __0xHEX__.
func escape(prefix string) string {
	var escaped strings.Builder
	for i, r := range prefix {
		if r < ' ' || r == '/' && strings.HasSuffix(prefix[:i], "..") || escapeSequence.MatchString(prefix[i:]) {
			fmt.Fprintf(&escaped, "__%#x__", r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
