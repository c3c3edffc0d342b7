<?php
/**
 * Loads the plugin's classes with the little of WordPress that they need outside a page.
 */

declare( strict_types=1 );

const ABSPATH           = __DIR__;
const MINUTE_IN_SECONDS = 60;
const HOUR_IN_SECONDS   = 3600;
const DAY_IN_SECONDS    = 86400;
const WEEK_IN_SECONDS   = 604800;

require __DIR__ . '/../shelfrank/autoload.php';

/** What a test has put in WordPress's place. */
final class Site {
	/** @var array<string, mixed> */
	public static array $options = [];
	/** @var array<string, callable> The last callback of each hook. */
	public static array $hooks = [];
	/** @var string[] */
	public static array $log = [];
	/** @var ?array{int, string} The status and the body of every answer, or null to use the network. */
	public static ?array $answer = null;

	public function error( string $message ): void {
		self::$log[] = $message;
	}
}

function __( string $text ): string {
	return $text;
}

function esc_html( string $text ): string {
	return htmlspecialchars( $text );
}

function add_filter( string $hook, callable $callback ): void {
	Site::$hooks[ $hook ] = $callback;
}

function wc_get_logger(): Site {
	return new Site();
}

/** @return mixed */
function get_option( string $name, ?array $otherwise = null ) {
	return Site::$options[ $name ] ?? $otherwise;
}

function update_option( string $name, array $value ): void {
	Site::$options[ $name ] = $value;
}

function wp_parse_url( string $url, int $part ): ?string {
	return parse_url( $url, $part ) ?: null;
}

function wp_json_encode( array $value ): string {
	return json_encode( $value, JSON_THROW_ON_ERROR );
}

/** @return array{int, string} */
function wp_remote_post( string $url, array $request ): array {
	if ( Site::$answer ) {
		return Site::$answer;
	}
	$header = array_map( fn ( string $name ): string => "$name: {$request['headers'][ $name ]}", array_keys( $request['headers'] ) );
	$http   = [ 'method' => 'POST', 'header' => $header, 'content' => $request['body'], 'ignore_errors' => true ];
	$stream = fopen( $url, 'r', false, stream_context_create( [ 'http' => $http ] ) );
	$status = explode( ' ', stream_get_meta_data( $stream )['wrapper_data'][0] )[1];
	return [ (int) $status, stream_get_contents( $stream ) ];
}

function is_wp_error( array $response ): bool {
	return false;
}

function wp_remote_retrieve_response_code( array $response ): int {
	return $response[0];
}

function wp_remote_retrieve_header( array $response ): string {
	return 'https://elsewhere.example/graphql';
}

function wp_remote_retrieve_body( array $response ): string {
	return $response[1];
}

/** Returns the kind of Failure that the action throws, or '' if it throws none. */
function failure_of( callable $action ): string {
	try {
		$action();
		return '';
	} catch ( Shelfrank\Failure $failure ) {
		return $failure->kind;
	}
}
