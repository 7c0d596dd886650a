name: leduc
title: Leduc poker
description: A small hold'em, with six cards and two rounds of betting.
credits: Game by Finnegan Southey and others, in "Bayes' Bluff", 2005.
language: 1
players: 2
