<?php

declare( strict_types=1 );

namespace Shelfrank;

defined( 'ABSPATH' ) || exit;

/** Asks the server. No shopper's request ever does. */
final class Client {
	private const TIMEOUT_SECONDS = 8;
	private const MAX_BYTES       = 4 * 1024 * 1024;

	private Settings $settings;

	public function __construct( Settings $settings ) {
		$this->settings = $settings;
	}

	/**
	 * Asks several questions in one request.
	 *
	 * @param Question[] $questions
	 * @return array<int, array> What Question::read() makes of each answer.
	 * @throws Failure
	 */
	public function answer( array $questions ): array {
		$fields = '';
		foreach ( $questions as $index => $question ) {
			$fields .= "q$index: $question->field ";
		}
		$data    = $questions ? $this->query( "{ $fields}" ) : [];
		$answers = [];
		foreach ( $questions as $index => $question ) {
			Json::expect( array_key_exists( "q$index", $data ) );
			$answers[ $index ] = $question->read( $data[ "q$index" ] );
		}
		return $answers;
	}

	/**
	 * Returns the data of a GraphQL query.
	 *
	 * @return array<string, mixed>
	 * @throws Failure
	 */
	public function query( string $query ): array {
		// The server is often on the site's own machine or network, which wp_safe_remote_post() would refuse.
		$response = wp_remote_post(
			$this->settings->address . '/graphql',
			[
				'headers'             => [
					'Authorization' => 'Bearer ' . $this->settings->key,
					'Content-Type'  => 'application/json',
				],
				'body'                => wp_json_encode( [ 'query' => $query ] ),
				'timeout'             => self::TIMEOUT_SECONDS,
				'redirection'         => 0,
				'limit_response_size' => self::MAX_BYTES,
			]
		);
		if ( is_wp_error( $response ) ) {
			throw new Failure( Failure::UNREACHABLE, $response->get_error_message() );
		}
		$status = (int) wp_remote_retrieve_response_code( $response );
		if ( $status >= 300 && $status < 400 ) {
			$location = (array) wp_remote_retrieve_header( $response, 'location' );
			throw new Failure( Failure::REDIRECTED, (string) reset( $location ) );
		}
		$body = json_decode( wp_remote_retrieve_body( $response ), true );
		if ( is_string( $body['errors'][0]['message'] ?? null ) ) {
			throw self::refusal( $body['errors'][0] );
		}
		if ( $status !== 200 ) {
			throw new Failure( Failure::STATUS, (string) $status );
		}
		return Json::object( $body['data'] ?? null );
	}

	/** @param array<string, mixed> $error A GraphQL error. */
	private static function refusal( array $error ): Failure {
		switch ( $error['extensions']['code'] ?? '' ) {
			case 'UNAUTHENTICATED':
				return new Failure( Failure::UNKNOWN_KEY );
			case 'BAD_USER_INPUT':
				// An error has no path if the query did not fit the server's schema.
				return new Failure( isset( $error['path'] ) ? Failure::REFUSED : Failure::OTHER_VERSION, $error['message'] );
			default:
				return new Failure( Failure::TROUBLE, $error['message'] );
		}
	}
}
