#!/usr/bin/env perl
# A bot for both games in another language. It needs only what comes with Perl.
#
#   p2pcards simulate burn --strategy "exec:perl examples/perl_bot.pl" --strategy random --games 20
use strict;
use warnings;
use JSON::PP;

$| = 1;    # flush each answer

while (my $text = <STDIN>) {
    my $line = decode_json($text);
    next unless @{ $line->{legal} // [] };    # a result, or nothing to do: no answer
    my $move = $line->{game} eq 'burn' ? burn($line) : egyptian($line);
    print encode_json({ %$move, seq => $line->{seq} }), "\n";
}

# All of the cheapest rank that fits.
sub burn {
    my ($line) = @_;
    my @plays = grep { $_->{do} eq 'play' } @{ $line->{legal} };
    my ($cheapest) = sort { cost($a) <=> cost($b) } @plays;
    return $cheapest // $line->{legal}[0];
}

sub cost {
    my @cards = @{ $_[0]{cards} };
    return 100 * index('4569JQKA7832T', substr($cards[0], 0, 1)) - @cards;
}

# Tap a double or a sandwich; otherwise flip when due.
sub egyptian {
    my ($line) = @_;
    my ($top, @under) = map { substr($_, 0, 1) } reverse @{ $line->{view}{pile} };
    my $deepest = ($line->{rules}{sandwiches} // 1) ? 1 : 0;
    return $line->{legal}[-1] if grep { defined && $_ eq $top } @under[ 0 .. $deepest ];
    return $line->{due} ? $line->{legal}[0] : { do => 'wait' };
}
