#lang racket
;; Answers one line of JSON with another: how Racket's Parcheesi lets a roll end.
;; Positions go both ways as boardrace's progress, for four players.

(require json games/parcheesi/board games/parcheesi/moves)

(define colors '(green red blue yellow))
(define last-of-track 64)
(define home 72)

(define (pawns-of color)
  (for/list ([id 4]) (make-pawn color id)))

(define (progress->place color progress)
  (cond [(= progress 0) 'start]
        [(= progress home) 'home]
        [(> progress last-of-track) (make-home-row-loc (- progress last-of-track 1) color)]
        [else (modulo (+ (get-enter-pos color) progress -1) board-main-size)]))

(define (place->progress color place)
  (cond [(eq? place 'start) 0]
        [(eq? place 'home) home]
        [(home-row-loc? place) (+ last-of-track 1 (home-row-loc-num place))]
        [else (add1 (modulo (- place (get-enter-pos color)) board-main-size))]))

(define (positions->board positions)
  (for/fold ([board (new-board)]) ([color colors] [hand positions])
    (for/fold ([board board]) ([pawn (pawns-of color)] [progress hand])
      (move-piece board pawn (progress->place color progress)))))

(define (places board)
  (define found (make-hash))
  (for-each-pawn/loc board (curry hash-set! found))
  found)

(define (board->positions board)
  (define place-of (places board))
  (for/list ([color colors])
    (for/list ([pawn (pawns-of color)])
      (place->progress color (hash-ref place-of pawn)))))

(define-syntax-rule (unless-refused body ...)
  (with-handlers ([exn:bad-move? (const #f)]) body ...))

;; Each move worth offering, paired with the counts that it would spend.
(define (candidates board color counts)
  (define place-of (places board))
  (define (held? spent) (subset? spent counts))
  (append*
   (for/list ([pawn (pawns-of color)])
     (match (hash-ref place-of pawn)
       ['home '()]
       ['start (for/list ([spent (filter held? '((5) (1 4) (2 3)))])
                 (cons (make-enter-piece pawn) spent))]
       [place (for/list ([count (remove-duplicates counts)])
                (list (if (number? place)
                          (make-move-piece-main pawn place count)
                          (make-move-piece-home pawn (home-row-loc-num place) count))
                      count))]))))

;; For each count left, the position after the one move that take-turn tries with it.
(define (tried board color counts)
  (for*/list ([count (remove-duplicates counts)]
              [after (in-value (possible-to-move color board count))]
              #:when after)
    (list count (board->positions after))))

;; Offers take-turn every series of moves, whole or cut short, and keeps what it accepts.
(define (endings start color dice)
  (define seen (mutable-set))
  (define accepted '())
  (let search ([board start] [counts (sort dice <)] [played '()])
    (define key (format "~a" (list (board->positions board) counts)))
    (unless (set-member? seen key)
      (set-add! seen key)
      (define end (unless-refused (take-turn color start dice (reverse played))))
      (when end
        (set! accepted (cons (hasheq 'positions (board->positions end)
                                     'left counts
                                     'tried (tried end color counts))
                             accepted)))
      (for ([candidate (candidates board color counts)])
        (match-define (cons move spent) candidate)
        (match (unless-refused (call-with-values (thunk (make-one-move board move)) list))
          [#f (void)]
          [(list after bonus)
           (define left (foldl remove counts spent))
           (search after (sort (if bonus (cons bonus left) left) <) (cons move played))]))))
  accepted)

;; take-turn is handed the faces underneath; it does not work them out.
(define (dice-of roll board color)
  (if (and (apply = roll) (board-all-in? board color))
      (append roll (map (curry - 7) roll))
      roll))

(for ([line (in-lines)])
  (define question (string->jsexpr line))
  (define board (positions->board (hash-ref question 'positions)))
  (define color (list-ref colors (hash-ref question 'player)))
  (write-json
   (if (hash-ref question 'third_doubles)
       (board->positions (board-doubles-penalty board color))
       (endings board color (dice-of (hash-ref question 'roll) board color))))
  (newline)
  (flush-output))
