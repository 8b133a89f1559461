# The ranker's features. Every field is a float; logs are base 10.
#
# A model file stores the names of the features that its forests read, so a field may be added or moved freely.
# To add one, name it here and fill it in features.pyx. The next build of dicts/ranker.zhlm then uses it.
# "Written" is the text as it stands, and "meant" the text with the candidate edit made.


cdef struct Scored:  # some characters under the character model
    float logprob
    float order  # of the longest n-gram that matched


cdef struct Character:
    float frequency  # log p in running text
    float group  # a CharacterGroup


cdef struct Entry:  # of the confusion table; NONE for an edit that has no entry
    float sound  # the class of likeness in sound
    float shape  # the likeness in shape, from 0 to 1
    float prior  # log p(written | meant), from sound and shape alone
    float errors  # how often the pair was really confused
    float words  # in how many common words either character can stand
    float alarms  # how often correct text, unseen by the character model, tempted that model to this change
    float odds  # errors over alarms
    float lures  # the same as alarms, in the far larger text that the model has seen


cdef struct Quick:  # from the characters alone
    float posterior  # gain + channel
    float gain  # log p(meant) - log p(written), by the character model
    float channel  # log p(written | meant)
    float operation  # an Operation
    float growth  # characters added, less those removed
    float preference  # the gain by the model of 的, 地 and 得, or 0
    Scored new  # the characters that the edit puts in
    Scored next  # the one after them
    Scored rest  # the others whose score changes
    Scored old  # the first written character
    Scored old_next  # the one after it
    float previous_logprob  # of the character before the edit
    float nearby_logprob  # the mean over the characters around it: is the passage familiar?
    float technical  # how much the piece reads like technical prose
    float lead_here  # in posterior, over the best other candidate at this place
    float lead_nearby  # the same over those within two characters
    float rivals  # how many others are at this place
    float written_pairs  # how often a written pair of characters recurs nearby, up to 2
    float meant_pairs  # the same for a meant pair
    float written_alone  # the same for the written character
    float meant_alone  # the same for the meant character
    Character written, meant  # the first of each
    Character left, following  # their neighbours
    float error_rate  # log of how often the written character is an error
    float written_technical  # how much it leans to technical prose
    float meant_technical  # the same for the meant character
    float surname, given_name, foreign_name  # log shares of the written character's words that are such names
    float after_surname  # evidence that it is the second character of a name
    float before_given_name  # that it is the first
    float ends_name  # that it is the third
    float beside_foreign_name  # that a neighbour is part of a transliteration
    Entry entry
    float seen  # how often this very edit was made in the real pairs
    float seen_in_context  # how often with one of the same neighbours
    float tentative  # for a repeat, log p of 一下 in its place over that of nothing: 看看 and 看一下 say the same
    float from_start  # characters since the start of the piece, up to 3
    float to_end  # characters until its end, up to 3


cdef struct Reading:  # of a short window, by the lexicon
    float logprob  # of its likeliest words, without context
    float likeliest  # log p of the likeliest word of two or more characters over the edit
    float longest  # the length of the longest such word
    float longest_logprob  # its log p
    float word_class  # its part of speech
    float class_before  # the part of speech of the word before the edit
    float class_after  # and of the word after it


cdef struct Lexical:  # adds the lexicon
    Reading written, meant
    float gain  # in the window's log p
    float posterior  # that gain + channel


cdef struct Topic:  # how well a word suits the others nearby, by their vectors
    float mean, best, second  # likeness to them
    float centre  # likeness to their weighted centre
    float repeats  # how many of them are the same word


cdef struct Company:  # the strength of a word's collocations with the words around it
    float previous, following  # with each neighbour
    float before, after  # summed over the next few words on each side
    float best_near  # the greatest of those
    float far  # summed over the words of its topic, of which the nearer count more
    float mean_far, best_far  # the mean and the greatest of those
    float total  # a weighted sum of all


cdef struct Fit:  # how well a word suits its place
    float left, right  # with each neighbour, by the word vectors
    float twin  # its kinship with the closer of the two: an edit leaves 很 beside 非常
    Topic topic
    Company company


cdef struct Words:  # a longer window, by the segmenter
    float score  # of its best path
    float bigrams  # log p of that path's words
    float length  # of the word at the edit
    float frequency  # log p of that word
    float frequency_before, frequency_after  # and of its neighbours
    float stranded  # the most by which one of the three is a character that seldom stands alone
    Fit fit


cdef struct Slow:  # adds the segmenter, the word vectors, the collocations and the context network
    Words written, meant
    Fit fit_gain  # meant less written
    float score_gain  # in the segmenter's score
    float word_gain  # in log p by the word model
    float word_posterior  # word_gain + channel
    float written_suits, meant_suits  # the network's score for each in this place
    float residual  # their difference, which it adds to the gain by character bigrams
    float network_gain  # log p(meant) - log p(written), by the network and those bigrams
    float network_posterior  # network_gain + channel
    float blend  # channel, and a weighted mean of the three models' gains
    float wide_blend  # that, and a share of the gain in collocations


cdef struct Row:  # a forest for each stage drops candidates before the next is computed
    Quick quick
    Lexical lexical
    Slow slow
