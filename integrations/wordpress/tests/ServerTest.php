<?php

declare( strict_types=1 );

namespace Shelfrank;

use PHPUnit\Framework\TestCase;

/** Asks a real server all that the plugin asks. TestThePluginsOwnTests starts one, with the products 11, 12 and 13. */
final class ServerTest extends TestCase {
	private const SAMPLES = [ 11 => [ 'name' => 'Mug', 'url' => 'https://shop.example/mug' ] ];

	protected function setUp(): void {
		if ( ! getenv( 'PLUGIN_SERVER_URL' ) ) {
			$this->markTestSkipped( 'It needs a server: run go test ./integrations/wordpress.' );
		}
	}

	private static function settings( string $key_variable = 'PLUGIN_STOREFRONT_KEY' ): Settings {
		$settings           = new Settings();
		$settings->tracking = Settings::TRACK_ALL;
		$settings->take_connection( getenv( 'PLUGIN_SERVER_URL' ), getenv( $key_variable ) );
		return $settings;
	}

	public function test_saved_and_standard_shelves_are_read(): void {
		$shelves            = Shop::ask( self::settings(), self::SAMPLES )->shelves();
		$place              = new Place();
		$place->product_ids = [ 11 ];
		$answers            = [];
		foreach ( $shelves as $handle => $shelf ) {
			$answers[ $handle ] = ( new Client( self::settings() ) )->answer( Picker::questions( $shelf, $place, 4 ) )[0];
		}
		$want = [
			'best-sellers'    => [ 13 => 'RANKED', 11 => 'RANKED', 12 => 'RANKED' ],
			'trending'        => [ 13 => 'RANKED' ],
			'bought-together' => [ 12 => 'RANKED' ],
			'home'            => [ 12 => 'PINNED', 13 => 'RANKED', 11 => 'FILLED' ],
			'with'            => [ 12 => 'RANKED', 13 => 'FILLED' ],
		];
		$this->assertSame( $want, $answers );
	}

	public function test_the_dearest_batch_is_within_the_servers_limit(): void {
		$place              = new Place();
		$place->category_id = 5;
		$place->brand_id    = 6;
		$place->product_ids = [ 99 ];
		foreach ( Shop::ask( self::settings(), [] )->shelves() as $shelf ) {
			$questions = array_fill( 0, Renewal::BATCH, Picker::questions( $shelf, $place, Shelf::MAX_SIZE )[0] );
			$this->assertCount( Renewal::BATCH, ( new Client( self::settings() ) )->answer( $questions ) );
		}
	}

	public function test_badges_and_orders_are_read(): void {
		$client = new Client( self::settings() );
		$this->assertSame( [ [ 13 => [ 1, 'Lamps' ] ] ], $client->answer( [ Question::badges( 3 ) ] ) );
		foreach ( Orderings::LISTS as $kind ) {
			$this->assertSame( [ 13, 11, 12 ], Orderings::ask( $client, $kind ) );
		}
	}

	public function test_a_wrong_key_or_store_is_named(): void {
		$unknown       = self::settings();
		$unknown->key .= 'X';
		$other_store   = [ 11 => [ 'name' => 'Spade', 'url' => 'https://garden.example/spade' ] ];
		$client        = new Client( self::settings() );
		$this->assertSame( Failure::UNKNOWN_KEY, failure_of( fn () => Shop::ask( $unknown, self::SAMPLES ) ) );
		$this->assertSame( Failure::SECRET_KEY, failure_of( fn () => Shop::ask( self::settings( 'PLUGIN_ADMIN_KEY' ), self::SAMPLES ) ) );
		$this->assertSame( Failure::OTHER_STORE, failure_of( fn () => Shop::ask( self::settings(), $other_store ) ) );
		$this->assertSame( Failure::OTHER_VERSION, failure_of( fn () => $client->query( '{ laterField }' ) ) );
		$this->assertSame( Failure::REFUSED, failure_of( fn () => $client->answer( [ Question::badges( 0 ) ] ) ) );
	}

	public function test_only_the_key_that_the_server_checked_goes_into_pages(): void {
		$shop = Shop::ask( self::settings(), self::SAMPLES );
		$this->assertTrue( $shop->takes_events( self::settings() ) );
		$this->assertFalse( $shop->takes_events( self::settings( 'PLUGIN_ADMIN_KEY' ) ) );
	}
}
