<?php

declare( strict_types=1 );

namespace Shelfrank;

use PHPUnit\Framework\TestCase;

final class SettingsTest extends TestCase {
	private const KEY = 'shelfrank_my-shop_ABC234';

	public function test_an_address_is_taken_as_people_paste_it(): void {
		$cases = [
			" https://rank.example/\n"                 => 'https://rank.example',
			'rank.example'                             => 'https://rank.example',
			'https://rank.example/graphql'             => 'https://rank.example',
			'https://rank.example/graphql/?key=k'      => 'https://rank.example',
			'https://rank.example/#key=shelfrank_a_B'  => 'https://rank.example',
			'https://shop.example:8443/rank/#/shelves' => 'https://shop.example:8443/rank',
			'localhost:8080'                           => 'http://localhost:8080',
			'10.0.0.7:8080'                            => 'http://10.0.0.7:8080',
			'[::1]:8080'                               => 'http://[::1]:8080',
			'http://graphql'                           => 'http://graphql',
			''                                         => '',
		];
		foreach ( $cases as $typed => $want ) {
			$settings = new Settings();
			$settings->take_connection( $typed, ' "' . self::KEY . '" ' );
			$this->assertSame( [ $want, self::KEY ], [ $settings->address, $settings->key ], $typed );
		}
	}

	public function test_a_malformed_connection_changes_nothing(): void {
		$settings = new Settings();
		foreach ( [ 'ftp://rank.example', 'https://', 'https://me:secret@rank.example', 'rank example', 'javascript:alert(1)', 'https://a"b' ] as $address ) {
			$this->assertSame( Failure::BAD_ADDRESS, failure_of( fn () => $settings->take_connection( $address, self::KEY ) ), $address );
		}
		foreach ( [ 'ck_123', "shelfrank_a_B\r\nX: y", 'shelfrank_a_B&query=x' ] as $key ) {
			$this->assertSame( Failure::BAD_KEY, failure_of( fn () => $settings->take_connection( 'rank.example', $key ) ), $key );
		}
		$this->assertEquals( new Settings(), $settings );
	}

	public function test_a_forged_choice_becomes_the_default(): void {
		$settings = new Settings();
		$settings->take_switches( [ 'cart' => '1', 'tracking' => 'yes', 'default_order' => 'rand', 'together_shelf' => 'a") {', 'badge_top' => '999' ] );
		$this->assertSame(
			[ true, false, 'off', '', 'bought-together', 20 ],
			[ $settings->cart, $settings->related, $settings->tracking, $settings->default_order, $settings->together_shelf, $settings->badge_top ]
		);
	}

	public function test_a_damaged_option_leaves_the_defaults(): void {
		\Site::$options[ Settings::OPTION ] = [ 'badge_top' => 'three', 'key' => [], 'other' => 1, 'cart' => false ];

		$want       = new Settings();
		$want->cart = false;
		$this->assertEquals( $want, Settings::load() );
	}

	public function test_a_shortcodes_attributes_are_bounded(): void {
		$placement = new Placement( [ 'handle' => ' Home ', 'limit' => '5000', 'columns' => '-1', 'heading' => null, 'category' => [] ] );
		$this->assertSame( [ 'handle' => 'home', 'heading' => null, 'limit' => 100, 'columns' => 4, 'category' => '' ], get_object_vars( $placement ) );
	}
}
